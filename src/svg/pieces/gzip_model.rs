//! What gzip would pay for more text, given what it has seen. It follows zlib's lazy matching, and guesses at the codes.

use super::estimate::{MULTIPLIER, log2_in_eighths};

/// How far back gzip looks.
const REACH: usize = 32 * 1024;
/// The latest place of every string of these lengths is kept, which leads to nearly all the longest matches.
const LENGTHS: [usize; 8] = [3, 5, 7, 9, 12, 17, 23, 30];
const LONGEST: usize = LENGTHS[LENGTHS.len() - 1];
const MOST_SLOTS: usize = 1 << 20;
/// Costs are in eighths of a bit. A match adds to its own as it gets longer and further away.
const LITERAL_COST: i32 = 36;
const MATCH_COST: i32 = 64;

pub struct GzipModel {
    text: Vec<u8>,
    /// The hash of the text before each place. That of any stretch follows from two of them.
    hashes: Vec<u64>,
    powers: [u64; LONGEST + 1],
    /// Where the last token starts, which more text may lengthen.
    open: usize,
    indexed: usize,
    /// The low bits of places, by the hash of what stands there.
    latest: Vec<u16>,
}

#[derive(Clone, Copy, Default)]
struct Match {
    length: usize,
    distance: usize,
}

impl GzipModel {
    /// For about this many bytes in all.
    pub fn new(bytes: usize) -> Self {
        let slots = (2 * LENGTHS.len() * bytes).next_power_of_two().min(MOST_SLOTS);
        let powers = std::array::from_fn(|length| MULTIPLIER.wrapping_pow(length as u32));
        Self { text: Vec::new(), hashes: vec![0], powers, open: 0, indexed: 0, latest: vec![0; slots] }
    }

    pub fn push(&mut self, text: &str) {
        self.extend(text);
        self.open = self.tokens().last().map_or(self.open, |(start, _)| start);
        let settled = self.open.min(self.text.len().saturating_sub(LONGEST));
        for place in self.indexed..settled {
            for length in LENGTHS {
                let slot = self.slot(place, length);
                self.latest[slot] = place as u16;
            }
        }
        self.indexed = settled;
    }

    /// The cost of the last token and of `text` after it. The model is left as it was.
    pub fn cost(&mut self, text: &str) -> i32 {
        let before = self.text.len();
        self.extend(text);
        let cost = self.tokens().map(|(_, cost)| cost).sum();
        self.text.truncate(before);
        self.hashes.truncate(before + 1);
        cost
    }

    fn extend(&mut self, text: &str) {
        let mut hash = self.hashes[self.text.len()];
        self.hashes.extend(text.bytes().map(|byte| {
            hash = hash.wrapping_add(byte.into()).wrapping_mul(MULTIPLIER);
            hash
        }));
        self.text.extend(text.as_bytes());
    }

    /// Where each literal or match starts, and its cost. A match gives way to a longer one at the next byte.
    fn tokens(&self) -> impl Iterator<Item = (usize, i32)> {
        let (mut next, mut better) = (self.open, None);
        std::iter::from_fn(move || {
            let start = Some(next).filter(|&start| start < self.text.len())?;
            let Match { length, distance } = better.unwrap_or_else(|| self.longest(start));
            better = Some(self.longest(start + 1)).filter(|later| length == 0 || later.length > length);
            let (step, cost) = match better {
                Some(_) => (1, LITERAL_COST),
                None => (length, MATCH_COST + log2_in_eighths(length * distance) * 3 / 4),
            };
            next += step;
            Some((start, cost))
        })
    }

    /// Most matches have a middling length, so the search starts there.
    fn longest(&self, place: usize) -> Match {
        let Some(mut best) = self.nearest(place, 7) else {
            return self.nearest(place, 5).or_else(|| self.nearest(place, 3)).unwrap_or_default();
        };
        for &length in &LENGTHS[3..] {
            if length > best.length {
                let Some(longer) = self.nearest(place, length) else { break };
                best = longer;
            }
        }
        best
    }

    fn nearest(&self, place: usize, shortest: usize) -> Option<Match> {
        let text = Some(&self.text[place..]).filter(|text| text.len() >= shortest)?;
        let distance = usize::from((place as u16).wrapping_sub(self.latest[self.slot(place, shortest)]));
        let earlier = place.checked_sub(distance).filter(|_| (1..=REACH).contains(&distance))?;
        let length = common_length(text, &self.text[earlier..]);
        (length >= shortest).then_some(Match { length, distance })
    }

    fn hash(&self, place: usize, length: usize) -> u64 {
        self.hashes[place + length].wrapping_sub(self.hashes[place].wrapping_mul(self.powers[length]))
    }

    fn slot(&self, place: usize, length: usize) -> usize {
        (self.hash(place, length) >> 40) as usize & (self.latest.len() - 1)
    }
}

/// How many bytes two texts begin with alike. Eight are compared at once.
fn common_length(a: &[u8], b: &[u8]) -> usize {
    let mut length = 0;
    for (a, b) in a.as_chunks().0.iter().zip(b.as_chunks().0) {
        let differing = u64::from_le_bytes(*a) ^ u64::from_le_bytes(*b);
        if differing != 0 {
            return length + differing.trailing_zeros() as usize / 8;
        }
        length += 8;
    }
    length + a[length..].iter().zip(&b[length..]).take_while(|(a, b)| a == b).count()
}
