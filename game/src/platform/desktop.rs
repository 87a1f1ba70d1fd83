//! The program on a desktop.

use std::io::Cursor;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use voxcade_files::{SHIPPED_ICON, SHIPPED_PACK, Slot};
use voxcade_pack::Pack;
use winit::window::Icon;

use crate::failure::Failure;

const OUR_ICON: &[u8] = include_bytes!("../../icon/icon.png");
/// In bytes of pixels.
const LARGEST_ICON: usize = 4 * 1024 * 1024;

fn slot() -> Slot<'static> {
    #[repr(C, align(16))]
    struct Aligned<T: ?Sized>(T);

    static SLOT: &Aligned<[u8]> = &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/slot.bin")));
    // `voxbake ship` rewrites these bytes, so the compiler must assume nothing of them.
    Slot::read(std::hint::black_box(&SLOT.0)).unwrap_or_default()
}

/// The name that `voxbake ship` gave this program.
pub fn shipped_name() -> Option<&'static str> {
    Some(slot().name).filter(|name| !name.is_empty())
}

/// Whether the program is one game's own, and does not call itself voxcade.
pub fn is_shipped() -> bool {
    shipped_name().is_some()
}

fn read_beside_program(name: &str) -> Result<Vec<u8>, Failure> {
    let program = std::env::current_exe()?;
    // On macOS, it is the link that the program was started by.
    let program = if program.is_symlink() { program.canonicalize()? } else { program };
    Ok(voxcade_files::read(&program.with_file_name(name))?)
}

/// The pack that is built in, or that was shipped beside the program.
pub fn embedded_bytes() -> Result<&'static [u8], Failure> {
    static SHIPPED: OnceLock<Result<Vec<u8>, Failure>> = OnceLock::new();
    if !is_shipped() {
        return Ok(slot().game);
    }
    let read = SHIPPED.get_or_init(|| read_beside_program(SHIPPED_PACK));
    read.as_deref().map_err(|cause| Failure::new(format!("{cause}; keep the game's files in one folder")))
}

/// The mod that the painter's test flights are made from. It is empty if the game has none.
pub fn flight_bytes() -> &'static [u8] {
    slot().flight
}

pub fn embedded_pack() -> Result<Arc<Pack>, Failure> {
    let pack = Pack::from_static(embedded_bytes()?);
    Ok(Arc::new(pack.map_err(|cause| Failure::in_file(SHIPPED_PACK.as_ref(), cause))?))
}

/// A shipped game has none if its file is gone or is no longer in RGBA.
pub fn window_icon() -> Option<Icon> {
    let file = if is_shipped() { read_beside_program(SHIPPED_ICON).ok()? } else { OUR_ICON.to_vec() };
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().ok()?;
    let mut pixels = vec![0; reader.output_buffer_size().filter(|&size| size <= LARGEST_ICON)?];
    let frame = reader.next_frame(&mut pixels).ok()?;
    Icon::from_rgba(pixels, frame.width, frame.height).ok()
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
