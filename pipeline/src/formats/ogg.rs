//! Ogg files of Vorbis or FLAC. A file may be a chain of links, each a whole stream, which play in turn.

use std::io::ErrorKind;

use symphonia::core::checksum::Crc32;
use symphonia::core::codecs::audio::well_known::CODEC_ID_VORBIS;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatOptions, FormatReader, TrackType};
use symphonia::core::io::Monitor;
use symphonia::default::formats::OggReader;

use super::decoded::Audio;
use super::error::{ReadError, SoundFault};
use super::guard::guarded;
use super::sound_codec::{Decoder, after_id3, stream};
use super::vorbis::VorbisDecoder;

/// 50 minutes in stereo at 44.1 kHz.
const MAX_SAMPLES: usize = 1 << 28;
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

/// Neither trims a packet.
enum Codec {
    Vorbis(Box<VorbisDecoder>),
    Other(Decoder),
}

struct Link {
    audio: Audio,
    has_next: bool,
}

fn read_chain(bytes: &[u8]) -> Result<Audio, SoundFault> {
    let mut reader = OggReader::try_new(stream(bytes), FormatOptions::default())?;
    let Link { mut audio, mut has_next } = read_link(&mut reader)?;
    while has_next {
        let link = match read_link(&mut reader) {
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

fn read_link(reader: &mut OggReader) -> Result<Link, SoundFault> {
    let track = reader.default_track(TrackType::Audio).ok_or(SoundFault::NoChannels)?;
    let track_id = track.id;
    let parameters = track.codec_params.as_ref().and_then(|all| all.audio()).ok_or(SoundFault::NoChannels)?;
    let mut channels = parameters.channels.as_ref().map_or(0, |channels| channels.count());
    let mut codec = if parameters.codec == CODEC_ID_VORBIS {
        let decoder = VorbisDecoder::new(parameters.extra_data.as_deref().unwrap_or_default())?;
        channels = decoder.channels();
        Codec::Vorbis(decoder.into())
    } else {
        Codec::Other(Decoder::new(parameters)?)
    };
    let mut audio = Audio::new(parameters.sample_rate.unwrap_or(0), channels, MAX_SAMPLES)?;
    // Frames past the position that the latest page states. Only on the last page does that mean that
    // the sound ends there; on others, some encoders are a little off.
    let mut padding = 0;
    let has_next = loop {
        let packet = match reader.next_packet() {
            Ok(Some(packet)) if packet.track_id == track_id => packet,
            Ok(Some(_)) => continue,
            Ok(None) => break false,
            Err(Error::ResetRequired) => break true,
            Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => break false,
            Err(error) if audio.samples.is_empty() => return Err(error.into()),
            Err(error) => {
                audio.warnings.push(format!("the rest of it was left out: {error}"));
                break false;
            }
        };
        padding = match packet.trim_end.get() as usize {
            0 => 0,
            frames => padding + frames,
        };
        if !packet.data.is_empty() {
            match &mut codec {
                Codec::Vorbis(decoder) => decoder.decode(&packet.data, &mut audio)?,
                Codec::Other(decoder) => decoder.decode(&packet.as_packet_ref(), &mut audio)?,
            }
        }
    };
    audio.samples.truncate(audio.frames().saturating_sub(padding) * audio.channels);
    Ok(Link { audio, has_next })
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
