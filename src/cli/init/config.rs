//! Picking a setting out of a generator's configuration by its key, whether that is a script or data.

const QUOTES: [char; 3] = ['"', '\'', '`'];

#[derive(Default)]
pub struct Config {
    /// Without its comments.
    pub text: String,
    is_script: bool,
}

impl Config {
    pub fn new(mut rest: &str, is_script: bool) -> Self {
        let comments: &[_] = if is_script { &[("//", "\n"), ("/*", "*/")] } else { &[("#", "\n")] };
        let (mut text, mut quote) = (String::new(), None);
        while let Some(letter) = rest.chars().next() {
            if let Some((_, end)) = comments.iter().find(|(start, _)| quote.is_none() && rest.starts_with(start)) {
                rest = rest.split_once(end).map_or("", |(_, after)| after);
                text.push('\n');
                continue;
            }
            quote = match quote {
                Some(open) if letter == open || letter == '\n' => None,
                _ => quote.or(QUOTES.contains(&letter).then_some(letter)),
            };
            text.push(letter);
            rest = &rest[letter.len_utf8()..];
        }
        Self { text, is_script }
    }

    /// What follows each `key`, in any case: a text, a list's first, or an object's first key. `None` if it is computed.
    pub fn values(&self, key: &str) -> impl Iterator<Item = Option<&str>> {
        let lower = self.text.to_ascii_lowercase();
        let around = lower
            .match_indices(&key.to_ascii_lowercase())
            .map(|(start, _)| (start, start + key.len()))
            .collect::<Vec<_>>();
        let around = around.into_iter().map(|(start, end)| (&self.text[..start], &self.text[end..]));
        let whole = around.filter(|(before, after)| !before.ends_with(is_in_word) && !after.starts_with(is_in_word));
        whole.map(|(_, after)| self.value(after.trim_start_matches(QUOTES)))
    }

    fn value<'a>(&self, after_key: &'a str) -> Option<&'a str> {
        let rest = after_key.trim_start_matches(|letter: char| letter.is_whitespace() || ":=([{-".contains(letter));
        if let Some(quoted) = rest.strip_prefix(QUOTES) {
            let (value, after) = quoted.split_once(QUOTES)?;
            (!value.contains("${") && !after.trim_start().starts_with(['+', '.'])).then_some(value)
        } else if self.is_script {
            let is_key = |bare: &&str| after_key.trim_start().starts_with('(') && bare.chars().all(is_in_word);
            rest.split_once(':').map(|(bare, _)| bare).filter(is_key)
        } else {
            rest.split(['\n', ',', ']'])
                .next()
                .map(str::trim)
                .filter(|bare| !bare.is_empty() && !bare.contains([':', '=']))
        }
    }
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}
