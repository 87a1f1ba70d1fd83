//! The program on a desktop.

use std::path::PathBuf;
use std::sync::Arc;

use voxcade_pack::Pack;

use crate::failure::Failure;

pub fn embedded_bytes() -> &'static [u8] {
    #[repr(C, align(16))]
    struct Aligned<T: ?Sized>(T);

    static EMBEDDED: &Aligned<[u8]> = &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/embedded.vxpack")));
    &EMBEDDED.0
}

/// The mod that the painter's test flights are made from. It is empty if the game has none.
pub fn flight_bytes() -> &'static [u8] {
    include_bytes!(concat!(env!("OUT_DIR"), "/flight.vxpack"))
}

pub fn embedded_pack() -> Result<Arc<Pack>, Failure> {
    Ok(Arc::new(Pack::from_static(embedded_bytes())?))
}

/// A window fills the screen whenever the setting says so.
pub fn fullscreen_state(setting: bool) -> Option<bool> {
    Some(setting)
}

pub fn may_play_sound() -> bool {
    true
}

/// A desktop has nothing to shake but gamepads.
pub fn vibrate(_strength: f32) {}

/// A desktop's drops come as window events.
pub fn take_dropped_files() -> Vec<(PathBuf, Vec<u8>)> {
    Vec::new()
}
