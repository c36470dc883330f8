//! Small pieces of English that messages and explanations share.

use std::fmt::Display;

/// Lists in messages stop here, since a game may have a million heaps.
const LONGEST_LIST: usize = 12;

/// `1 heap`, `3 heaps`.
pub fn count(number: impl Display, noun: &str) -> String {
    match (number.to_string().as_str(), noun) {
        ("1", _) => format!("1 {noun}"),
        (many, "ply") => format!("{many} plies"),
        (many, _) => format!("{many} {noun}s"),
    }
}

/// Joins the items, cutting a long list short with an ellipsis.
pub fn joined<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    let mut words: Vec<String> =
        items.into_iter().take(LONGEST_LIST + 1).map(|item| item.to_string()).collect();
    if let Some(excess) = words.get_mut(LONGEST_LIST) {
        *excess = "...".to_owned();
    }
    words.join(separator)
}

/// `1, 2 and 3`, with `conjunction` before the last item.
pub fn listed<T: Display>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let mut words: Vec<String> =
        items.into_iter().take(LONGEST_LIST + 1).map(|item| item.to_string()).collect();
    if let Some(excess) = words.get_mut(LONGEST_LIST) {
        *excess = "others".to_owned();
    }
    match words.pop() {
        Some(last) if !words.is_empty() => format!("{} {conjunction} {last}", words.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// The start of a user's word, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    excerpt_of(text, 40)
}

pub fn excerpt_of(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text.to_owned(),
    }
}

/// Every number, however many there are.
pub fn in_full(numbers: &[u64], separator: char) -> String {
    let mut text = String::new();
    for (index, number) in numbers.iter().enumerate() {
        text.extend((index > 0).then_some(separator));
        text.push_str(itoa::Buffer::new().format(*number));
    }
    text
}
