//! MP3 files. Where a LAME header counts the silence that the encoder added, it is cut off again.

use voxcade_codec::{Decoder, Step, after_id3};
use voxcade_pack::SoundFormat;

use super::compressed_sound::{read_link, shortfall};
use super::decoded::Audio;
use super::error::{ReadError, SoundFault};
use super::guard::guarded;
use super::{flac, ogg, wav};

/// How far into a file its first packets are looked for.
const REACH: usize = 16 << 10;
/// Other bytes pass for one packet now and then, but not for this many in a row.
const PACKETS_TO_BE_SURE: usize = 3;

/// An MP3 has no mark of its own, and one that was cut from a stream starts within a packet.
pub fn recognizes(bytes: &[u8]) -> bool {
    if wav::recognizes(bytes) || ogg::recognizes(bytes) || flac::recognizes(bytes) {
        return false;
    }
    let bytes = after_id3(bytes);
    starts_a_packet(bytes) || guarded((), || find_packets(&bytes[..bytes.len().min(REACH)])).is_ok()
}

/// Eleven set bits, a version, and then the layer, which is 0 in AAC.
fn starts_a_packet(bytes: &[u8]) -> bool {
    matches!(*bytes, [0xff, second @ 0xe0..=0xfd, ..] if second & 0b110 != 0)
}

fn find_packets(bytes: &[u8]) -> Result<(), ()> {
    let mut decoder = Decoder::open(bytes).map_err(drop)?;
    let are_packets = (0..PACKETS_TO_BE_SURE).all(|_| matches!(decoder.step(), Ok(Step::Samples(_))));
    if are_packets && decoder.lost_packets() == 0 { Ok(()) } else { Err(()) }
}

pub fn read(bytes: &[u8]) -> Result<Audio, ReadError> {
    guarded(SoundFault::Damaged, || decode(bytes)).map_err(ReadError::Mp3)
}

fn decode(bytes: &[u8]) -> Result<Audio, SoundFault> {
    let mut decoder = Decoder::open(bytes)?;
    let mut audio = read_link(&mut decoder)?.audio;
    if audio.samples.is_empty() {
        return Err(SoundFault::Damaged);
    }
    audio.warnings.extend(shortfall(&decoder, &audio));
    audio.streams_as = Some(SoundFormat::Mp3);
    Ok(audio)
}
