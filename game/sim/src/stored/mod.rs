//! Saves and replays. `docs/saves-and-replays.md` specifies the bytes.

mod chunks;
mod error;
mod header;
mod inputs;
mod playback;
mod replay;
mod save;
mod values;

pub use error::StoredError;
pub use header::{Header, RULES_VERSION};
pub use playback::Playback;
pub use replay::{Recorder, Replay};
pub use save::Save;
