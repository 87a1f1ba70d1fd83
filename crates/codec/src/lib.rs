//! Decodes Ogg, MP3 and FLAC to 16-bit samples, a packet at a time. The pipeline, the pack reader and the
//! game all use it, so that what plays is what was checked.
//!
//! Internal to Voxcade: this API may change in any release.

mod error;
mod id3;
mod packets;
mod vorbis;

mod decoder;

mod playback;

pub use decoder::{Decoder, Step};
pub use error::Error;
pub use id3::after_id3;
pub use packets::{PacketDecoder, to_16_bits};
pub use playback::Playback;
