//! Ogg files of Vorbis or FLAC. A file may be a chain of links, each a whole stream, which play in turn.

use std::io::ErrorKind;

use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatOptions, FormatReader, TrackType};
use symphonia::core::units::Duration;
use symphonia::default::formats::OggReader;

use super::decoded::Audio;
use super::error::{ReadError, SoundFault};
use super::guard::guarded;
use super::sound_codec::{Decoder, after_id3, stream};

/// 50 minutes in stereo at 44.1 kHz.
const MAX_SAMPLES: usize = 1 << 28;
const PAGE_MARK: &[u8] = b"OggS";
/// Its last byte counts the segments, whose lengths follow it.
const PAGE_HEADER: usize = 27;

pub fn recognizes(bytes: &[u8]) -> bool {
    after_id3(bytes).starts_with(PAGE_MARK)
}

pub fn read(bytes: &[u8]) -> Result<Audio, ReadError> {
    let bytes = after_id3(bytes);
    let encoding = match bytes.get(PAGE_HEADER + 1..).and_then(|packet| packet.first_chunk()) {
        Some(b"OpusHead") => "Opus",
        Some(b"Speex   ") => "Speex",
        _ => return guarded(SoundFault::Damaged, || read_chain(bytes)).map_err(ReadError::Ogg),
    };
    Err(ReadError::Encoding { container: "Ogg", encoding: encoding.to_owned() })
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
    if ends_within_a_page(bytes) {
        audio.warnings.push("the file is cut short, so the end of the sound is missing".to_owned());
    }
    Ok(audio)
}

fn read_link(reader: &mut OggReader) -> Result<Link, SoundFault> {
    let track = reader.default_track(TrackType::Audio).ok_or(SoundFault::NoChannels)?;
    let track_id = track.id;
    let parameters = track.codec_params.as_ref().and_then(|all| all.audio()).ok_or(SoundFault::NoChannels)?;
    let channels = parameters.channels.as_ref().map_or(0, |channels| channels.count());
    let mut audio = Audio::new(parameters.sample_rate.unwrap_or(0), channels, MAX_SAMPLES)?;
    let mut decoder = Decoder::new(parameters)?;
    // Frames past the position that the latest page states. Only on the last page does that mean that
    // the sound ends there; on others, some encoders are a little off.
    let mut padding = 0;
    let has_next = loop {
        let mut packet = match reader.next_packet() {
            Ok(Some(packet)) if packet.track_id == track_id => packet,
            Ok(Some(_)) => continue,
            Ok(None) => break false,
            Err(Error::ResetRequired) => break true,
            Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => break false,
            Err(error) => return Err(error.into()),
        };
        padding = match packet.trim_end.get() as usize {
            0 => 0,
            frames => padding + frames,
        };
        packet.trim_end = Duration::ZERO;
        if !packet.data.is_empty() {
            decoder.decode(&packet.as_packet_ref(), &mut audio)?;
        }
    };
    audio.samples.truncate(audio.frames().saturating_sub(padding) * audio.channels);
    Ok(Link { audio, has_next })
}

fn ends_within_a_page(mut bytes: &[u8]) -> bool {
    while bytes.starts_with(PAGE_MARK) {
        match after_page(bytes) {
            Some(rest) => bytes = rest,
            None => return true,
        }
    }
    false
}

fn after_page(bytes: &[u8]) -> Option<&[u8]> {
    let (header, rest) = bytes.split_first_chunk::<PAGE_HEADER>()?;
    let (lengths, body) = rest.split_at_checked(header[PAGE_HEADER - 1].into())?;
    body.get(lengths.iter().map(|&length| usize::from(length)).sum::<usize>()..)
}
