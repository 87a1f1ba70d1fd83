//! Things to tell the player that do not stop the game.

use std::io::Write;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use voxcade_files::printable;

use crate::Failure;

static UNSHOWN: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// Says something on standard error.
pub fn note(message: &str) {
    writeln!(std::io::stderr(), "note: {}", printable(message)).ok();
}

/// Says something on standard error, and on the screen if there is one.
pub fn notice(message: &str) {
    note(message);
    UNSHOWN.lock().unwrap_or_else(PoisonError::into_inner).push(message.to_owned());
}

/// A notice that is about a file.
pub fn notice_about(path: &Path, cause: &str) {
    notice(&Failure::in_file(path, cause).0);
}

/// The notices since this was last called.
pub fn take() -> Vec<String> {
    std::mem::take(&mut UNSHOWN.lock().unwrap_or_else(PoisonError::into_inner))
}

/// The value, or else a notice of why there is none.
pub fn or_notice<T>(result: Result<T, Failure>) -> Option<T> {
    result.inspect_err(|failure| notice(&failure.0)).ok()
}
