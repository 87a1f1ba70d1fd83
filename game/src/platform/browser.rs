//! The program in a browser.

use std::cell::RefCell;
use std::path::PathBuf;
use std::sync::Arc;

use voxcade_pack::Pack;

use super::page;
use crate::failure::Failure;

thread_local! {
    static PACK: RefCell<Option<Arc<Pack>>> = const { RefCell::new(None) };
    static DROPPED: RefCell<Vec<(PathBuf, Vec<u8>)>> = RefCell::default();
}

pub fn set_embedded_pack(pack: Pack) {
    PACK.set(Some(Arc::new(pack)));
}

/// The pack that the page fetched.
pub fn embedded_pack() -> Result<Arc<Pack>, Failure> {
    PACK.with_borrow(Clone::clone).ok_or_else(|| Failure::new("no pack has been loaded"))
}

/// A site is always one game's own.
pub fn is_shipped() -> bool {
    true
}

/// Whether the page fills the screen, or `None` where it cannot. The stored setting has no say: only a
/// gesture can enter full screen, and the browser leaves it when it likes.
pub fn fullscreen_state(_setting: bool) -> Option<bool> {
    page::is_fullscreen()
}

/// A page may start sound only after a gesture.
pub fn may_play_sound() -> bool {
    page::has_gesture()
}

/// Shakes a phone, from 0 to 1.
pub fn vibrate(strength: f32) {
    page::vibrate(20.0 + 180.0 * strength);
}

pub fn add_dropped_file(name: PathBuf, bytes: Vec<u8>) {
    DROPPED.with_borrow_mut(|dropped| dropped.push((name, bytes)));
}

/// The name and bytes of each file that was dropped on the page since this was last called.
pub fn take_dropped_files() -> Vec<(PathBuf, Vec<u8>)> {
    DROPPED.take()
}
