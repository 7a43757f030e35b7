/// No name is this long by a slip, and comparing takes the square of the length.
const LONGEST_WORD: usize = 100;

/// A hint that names the one of `known` that `word` is probably a slip for.
pub fn suggest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let slips = (word.chars().count() + 1) / 3;
    nearest(word, known, slips).map(|name| format!("did you mean `{name}`?"))
}

/// The nearest of `known` that is at most `slips` wrong, missing, extra or swapped letters away, whatever their case.
pub(super) fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>, slips: usize) -> Option<&'a str> {
    let word = Some(word.to_lowercase()).filter(|word| word.len() <= LONGEST_WORD)?;
    let distances = known.into_iter().map(|name| (strsim::osa_distance(&word, &name.to_lowercase()), name));
    distances.filter(|(distance, _)| *distance <= slips).min().map(|(_, name)| name)
}
