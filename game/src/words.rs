//! Times, dates and names as the player reads them.

use chrono::{DateTime, Local};
use voxcade_defs::{Choice, Level, Name};
use voxcade_sim::{Content, TICK_RATE};

/// Ticks as minutes and seconds.
pub fn duration(ticks: usize) -> String {
    let seconds = ticks / TICK_RATE as usize;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Seconds since 1970 in the player's time zone, in a `strftime` format.
pub fn local_date(seconds: u64, format: &str) -> String {
    let date = DateTime::from_timestamp(seconds.min(1 << 36) as i64, 0).unwrap_or_default();
    date.with_timezone(&Local).format(format).to_string()
}

pub fn title_or_name<'a>(title: &'a Name, name: &'a Name) -> &'a str {
    if title.is_empty() { name } else { title }
}

pub fn level_title<'a>(name: &'a Name, level: &'a Level) -> &'a str {
    title_or_name(&level.title, name)
}

/// The title of a level that a stored file names, and that `content` may lack.
pub fn title_of(name: &Name, content: &Content) -> String {
    match content.levels().into_iter().find(|(own, _)| *own == name) {
        Some((_, level)) => level_title(name, level).to_owned(),
        None => name.to_string(),
    }
}

/// A choice's word, with a capital.
pub fn choice_name(choice: impl Choice) -> String {
    let mut letters = choice.word().chars();
    let capital = letters.next().into_iter().flat_map(char::to_uppercase);
    capital.chain(letters).collect()
}
