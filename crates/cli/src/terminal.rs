//! What the operator sees.

use std::sync::LazyLock;

use daybit_core::text::is_control;
use indicatif::{HumanCount, MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};

/// Enough for the longest user id.
const MAX_QUOTED_CHARS: usize = 200;

static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// Writes out the characters that a terminal would obey, except line ends.
pub fn inert(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        if is_control(character) && character != '\n' {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// Text from the input, for a message: in quotes, on one line, and cut if it is long.
pub fn quote(text: &str) -> String {
    let start: String = text.chars().take(MAX_QUOTED_CHARS).collect();
    let ellipsis = if start.len() < text.len() { "…" } else { "" };
    format!("\"{}{ellipsis}\"", start.replace('\n', "\\n"))
}

pub fn quote_each(texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    texts.into_iter().map(|text| quote(text.as_ref())).collect::<Vec<_>>().join(", ")
}

/// Such as `1 user` or `1,200 users`.
pub fn count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(number), if number == 1 { "" } else { "s" })
}

/// A bar, or a counter if the total is unknown. It is drawn on standard error, if that is a terminal.
pub fn progress(activity: &'static str, total: Option<u64>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total), "{msg} {wide_bar} {percent}%, {eta} left"),
        None => (ProgressBar::no_length(), "{msg} {human_pos}"),
    };
    let style = ProgressStyle::with_template(template).expect("both templates are valid");
    BARS.add(bar).with_style(style).with_message(activity).with_finish(ProgressFinish::AndClear)
}

/// A line on standard error, above any bar.
pub fn warn(message: &str) {
    BARS.suspend(|| eprintln!("daybit: {}", inert(message)));
}
