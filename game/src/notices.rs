//! Things to tell the player that do not stop the game.

use std::cell::RefCell;
use std::io::Write;
use std::path::Path;

use voxcade_files::printable;

use crate::failure::Failure;

/// Seconds that a notice stays.
const NOTICE_TIME: f32 = 8.0;
/// The most notices on the screen at once.
const MOST_SHOWN: usize = 3;

thread_local! {
    static UNSHOWN: RefCell<Vec<String>> = RefCell::default();
}

/// Says something on standard error.
pub fn note(message: &str) {
    writeln!(std::io::stderr(), "note: {}", printable(message)).ok();
}

/// Says something on standard error, and on the screen if there is one.
pub fn notice(message: &str) {
    note(message);
    UNSHOWN.with_borrow_mut(|unshown| unshown.push(message.to_owned()));
}

pub fn notice_about(path: &Path, cause: &str) {
    notice(&Failure::in_file(path, cause).to_string());
}

/// The value, or else a notice of why there is none.
pub fn or_notice<T>(result: Result<T, Failure>) -> Option<T> {
    result.inspect_err(|failure| notice(&failure.to_string())).ok()
}

struct Notice {
    text: String,
    seconds_left: f32,
}

/// The notices that are on the screen.
#[derive(Default)]
pub struct NoticeBoard {
    /// One that stays until it is taken away.
    pub banner: Option<String>,
    recent: Vec<Notice>,
}

impl NoticeBoard {
    /// Drops the old notices and takes up the new ones.
    pub fn advance(&mut self, seconds: f32) {
        for notice in &mut self.recent {
            notice.seconds_left -= seconds;
        }
        self.recent.retain(|notice| notice.seconds_left > 0.0);
        for text in UNSHOWN.take() {
            self.recent.push(Notice { text, seconds_left: NOTICE_TIME });
        }
    }

    /// The banner, then the latest first.
    pub fn shown(&self) -> Vec<&str> {
        let latest = self.recent.iter().rev().take(MOST_SHOWN).map(|notice| notice.text.as_str());
        self.banner.as_deref().into_iter().chain(latest).collect()
    }
}
