//! FLAC files.

use voxcade_codec::{Decoder, after_id3};
use voxcade_pack::SoundFormat;

use super::compressed_sound::{read_link, shortfall};
use super::decoded::Audio;
use super::error::{ReadError, SoundFault};
use super::guard::guarded;

pub fn recognizes(bytes: &[u8]) -> bool {
    after_id3(bytes).starts_with(b"fLaC")
}

pub fn read(bytes: &[u8]) -> Result<Audio, ReadError> {
    guarded(SoundFault::Damaged, || decode(bytes)).map_err(ReadError::Flac)
}

fn decode(bytes: &[u8]) -> Result<Audio, SoundFault> {
    let mut decoder = Decoder::open(bytes)?;
    let mut audio = read_link(&mut decoder)?.audio;
    audio.warnings.extend(shortfall(&decoder, &audio));
    audio.streams_as = Some(SoundFormat::Flac);
    Ok(audio)
}
