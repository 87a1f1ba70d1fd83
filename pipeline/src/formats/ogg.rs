//! Ogg files of Vorbis or FLAC. A file may be a chain of links, each a whole stream, which play in turn.

use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;
use voxcade_codec::{Decoder, after_id3};
use voxcade_pack::SoundFormat;

use super::compressed_sound::{Link, read_link};
use super::decoded::Audio;
use super::error::{ReadError, SoundFault};
use super::guard::guarded;

const PAGE_MARK: &[u8] = b"OggS";
/// Its last byte counts the segments, whose lengths follow it.
const PAGE_HEADER: usize = 27;
const PAGE_CHECKSUM: std::ops::Range<usize> = 22..26;

pub fn recognizes(bytes: &[u8]) -> bool {
    after_id3(bytes).starts_with(PAGE_MARK)
}

pub fn read(bytes: &[u8]) -> Result<Audio, ReadError> {
    let bytes = after_id3(bytes);
    let first_packet = bytes.get(PAGE_HEADER + 1..).unwrap_or_default();
    for (start, encoding) in [("OpusHead", "Opus"), ("Speex   ", "Speex")] {
        if first_packet.starts_with(start.as_bytes()) {
            return Err(ReadError::Encoding { container: "Ogg", encoding: encoding.to_owned() });
        }
    }
    guarded(SoundFault::Damaged, || read_chain(bytes)).map_err(ReadError::Ogg)
}

fn read_chain(bytes: &[u8]) -> Result<Audio, SoundFault> {
    let mut decoder = Decoder::open(bytes)?;
    let Link { mut audio, mut has_next } = read_link(&mut decoder)?;
    if !has_next {
        audio.streams_as = Some(SoundFormat::Ogg);
    }
    while has_next {
        let link = match read_next_link(&mut decoder) {
            Ok(link) => link,
            Err(fault @ SoundFault::TooLong { .. }) => return Err(fault),
            Err(fault) => {
                audio.warnings.push(format!("a later stream in it was left out: {fault}"));
                break;
            }
        };
        audio.append(&link.audio)?;
        has_next = link.has_next;
    }
    audio.warnings.extend(first_flaw(bytes).map(str::to_owned));
    Ok(audio)
}

fn read_next_link(decoder: &mut Decoder) -> Result<Link, SoundFault> {
    decoder.start_next_link()?;
    read_link(decoder)
}

/// The demuxer passes over a bad page without a word.
fn first_flaw(mut bytes: &[u8]) -> Option<&'static str> {
    while bytes.starts_with(PAGE_MARK) {
        let Some(page) = page_length(bytes).and_then(|length| bytes.split_off(..length)) else {
            return Some("the file is cut short, so the end of the sound is missing");
        };
        let mut checksum = Crc32::new(0);
        checksum.process_buf_bytes(&page[..PAGE_CHECKSUM.start]);
        checksum.process_buf_bytes(&[0; 4]);
        checksum.process_buf_bytes(&page[PAGE_CHECKSUM.end..]);
        if checksum.crc().to_le_bytes() != page[PAGE_CHECKSUM] {
            return Some("the file is damaged, so a stretch of the sound is missing");
        }
    }
    None
}

fn page_length(bytes: &[u8]) -> Option<usize> {
    let (header, rest) = bytes.split_first_chunk::<PAGE_HEADER>()?;
    let lengths = rest.get(..header[PAGE_HEADER - 1].into())?;
    let body: usize = lengths.iter().map(|&length| usize::from(length)).sum();
    Some(PAGE_HEADER + lengths.len() + body)
}
