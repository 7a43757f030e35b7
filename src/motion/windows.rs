use super::{Span, Time, shared};

/// Some of the time in a loop.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Windows {
    period: Time,
    /// Rising; none is empty and no two touch.
    spans: Vec<Span>,
}

impl Windows {
    /// The spans must come in order and not overlap.
    pub fn new(period: Time, spans: impl IntoIterator<Item = Span>) -> Self {
        let mut joined: Vec<Span> = Vec::new();
        for span in spans.into_iter().filter(|span| !span.is_empty()) {
            match joined.last_mut() {
                Some(last) if last.end == span.start => last.end = span.end,
                _ => joined.push(span),
            }
        }
        Self { period, spans: joined }
    }

    pub fn always(period: Time) -> Self {
        Self::new(period, Some(0..period))
    }

    pub fn period(&self) -> Time {
        self.period
    }

    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    pub fn is_never(&self) -> bool {
        self.spans.is_empty()
    }

    pub fn is_always(&self) -> bool {
        self.spans.first() == Some(&(0..self.period))
    }

    pub fn contains(&self, time: Time) -> bool {
        let time = time.rem_euclid(self.period);
        self.within(time..time + 1).next().is_some()
    }

    /// The parts of `span` that are in these windows.
    pub fn within(&self, span: Span) -> impl Iterator<Item = Span> {
        let first = self.spans.partition_point(|window| window.end <= span.start);
        self.spans[first..].iter().map_while(move |window| shared(window, &span))
    }

    /// The times at which it starts or stops showing.
    pub fn changes(&self) -> impl Iterator<Item = Time> {
        let ends = self.spans.iter().flat_map(|span| [span.start, span.end % self.period]);
        ends.filter(|&time| self.contains(time) != self.contains(time - 1))
    }

    pub fn intersection(&self, other: &Self) -> Self {
        Self::new(self.period, other.spans.iter().flat_map(|span| self.within(span.clone())))
    }

    pub fn complement(&self) -> Self {
        let starts = [0].into_iter().chain(self.spans.iter().map(|span| span.end));
        let ends = self.spans.iter().map(|span| span.start).chain([self.period]);
        Self::new(self.period, starts.zip(ends).map(|(start, end)| start..end))
    }
}
