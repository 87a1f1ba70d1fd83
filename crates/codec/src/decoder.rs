//! A file, from its first packet to its last.

use std::io::{Cursor, ErrorKind};
use std::panic::{AssertUnwindSafe, catch_unwind};

use symphonia::core::codecs::audio::well_known::CODEC_ID_VORBIS;
use symphonia::core::errors::Error as SymphoniaError;
use symphonia::core::formats::{FormatOptions, FormatReader, TrackType};
use symphonia::core::io::{MediaSourceStream, MediaSourceStreamOptions, ReadOnlySource};
use symphonia::core::packet::Packet;
use symphonia::default::formats::{FlacReader, MpaReader, OggReader};

use crate::vorbis::VorbisDecoder;
use crate::{Error, PacketDecoder, after_id3};

/// Decodes one file. What follows its tags says which format that is.
pub struct Decoder<'a> {
    reader: Box<dyn FormatReader + 'a>,
    container: Container,
    link: Link,
}

/// What comes next in a file.
pub enum Step {
    /// Those of one packet, each channel in turn. There may be none.
    Samples(Vec<i16>),
    /// The end of a link in a chain of Ogg streams. [`Decoder::start_next_link`] goes on.
    NextLink,
    /// The end of the file.
    End,
}

#[derive(Clone, Copy, PartialEq)]
enum Container {
    Ogg,
    Flac,
    Mpeg,
}

enum Codec {
    Vorbis(Box<VorbisDecoder>),
    Other(PacketDecoder),
}

/// One whole stream. Only an Ogg file can have several.
struct Link {
    track_id: u32,
    codec: Codec,
    rate: u32,
    channels: usize,
    stated_frames: Option<u64>,
    /// The frames that an MP3 encoder put before the sound, and that are still to come.
    delay: usize,
    padding: usize,
    lost_packets: usize,
}

/// The decoders are known to panic on some damaged files.
fn without_panic<T>(decode: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(decode)).unwrap_or(Err(Error::Damaged))
}

impl<'a> Decoder<'a> {
    /// Reads the file's headers.
    pub fn open(file: impl AsRef<[u8]> + Send + Sync + 'a) -> Result<Self, Error> {
        let untagged = after_id3(file.as_ref());
        let container = match untagged.first_chunk() {
            Some(b"OggS") => Container::Ogg,
            Some(b"fLaC") => Container::Flac,
            _ => Container::Mpeg,
        };
        let start = file.as_ref().len() - untagged.len();
        let mut cursor = Cursor::new(file);
        cursor.set_position(start as u64);
        // It cannot seek, so that a demuxer reads it once from the front, as a player does.
        let source = Box::new(ReadOnlySource::new(cursor));
        let stream = MediaSourceStream::new(source, MediaSourceStreamOptions::default());
        without_panic(|| {
            let options = FormatOptions::default();
            let reader: Box<dyn FormatReader + 'a> = match container {
                Container::Ogg => Box::new(OggReader::try_new(stream, options)?),
                Container::Flac => Box::new(FlacReader::try_new(stream, options)?),
                Container::Mpeg => Box::new(MpaReader::try_new(stream, options)?),
            };
            let link = Link::new(&*reader, container)?;
            Ok(Self { reader, container, link })
        })
    }

    /// Frames a second.
    pub fn rate(&self) -> u32 {
        self.link.rate
    }

    /// Samples in a frame.
    pub fn channels(&self) -> usize {
        self.link.channels
    }

    /// The length that its header gives, if any.
    pub fn stated_frames(&self) -> Option<u64> {
        self.link.stated_frames
    }

    /// Once the end has come: how many of the last frames only filled up a packet.
    pub fn padding(&self) -> usize {
        self.link.padding
    }

    /// How many packets of an MP3 could not be decoded so far, and were passed over.
    pub fn lost_packets(&self) -> usize {
        self.link.lost_packets
    }

    /// The value of a Vorbis comment, which Ogg and FLAC files have. Its key may be in any case.
    pub fn comment(&mut self, key: &str) -> Option<String> {
        let metadata = self.reader.metadata();
        let revision = metadata.current()?;
        let of_tracks = revision.per_track.iter().flat_map(|track| &track.metadata.tags);
        let mut tags = revision.media.tags.iter().chain(of_tracks);
        Some(tags.find(|tag| tag.raw.key.eq_ignore_ascii_case(key))?.raw.value.to_string())
    }

    /// Goes on after [`Step::NextLink`]. The rate and the channels may change.
    pub fn start_next_link(&mut self) -> Result<(), Error> {
        self.link = without_panic(|| Link::new(&*self.reader, self.container))?;
        Ok(())
    }

    /// Decodes one packet.
    pub fn step(&mut self) -> Result<Step, Error> {
        without_panic(|| {
            let packet = loop {
                match self.reader.next_packet() {
                    Ok(Some(packet)) if packet.track_id == self.link.track_id => break packet,
                    Ok(Some(_)) => {}
                    Ok(None) => return Ok(Step::End),
                    Err(SymphoniaError::ResetRequired) => return Ok(Step::NextLink),
                    Err(SymphoniaError::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => {
                        return Ok(Step::End);
                    }
                    Err(error) => return Err(error.into()),
                }
            };
            self.link.decode(&packet, self.container).map(Step::Samples)
        })
    }
}

impl Link {
    fn new(reader: &dyn FormatReader, container: Container) -> Result<Self, Error> {
        let track = reader.default_track(TrackType::Audio).ok_or(Error::NoChannels)?;
        let parameters = track.codec_params.as_ref().and_then(|all| all.audio()).ok_or(Error::NoChannels)?;
        let mut channels = parameters.channels.as_ref().map_or(0, |channels| channels.count());
        let codec = if parameters.codec == CODEC_ID_VORBIS {
            let decoder = VorbisDecoder::new(parameters.extra_data.as_deref().unwrap_or_default())?;
            channels = decoder.channels();
            Codec::Vorbis(decoder.into())
        } else {
            Codec::Other(PacketDecoder::new(parameters)?)
        };
        let rate = parameters.sample_rate.unwrap_or(0);
        if rate == 0 || channels == 0 {
            return Err(Error::NoChannels);
        }
        let mut link = Self {
            track_id: track.id,
            codec,
            rate,
            channels,
            stated_frames: track.num_frames,
            delay: 0,
            padding: 0,
            lost_packets: 0,
        };
        if container == Container::Mpeg {
            link.delay = track.delay.unwrap_or(0) as usize;
            link.padding = track.padding.unwrap_or(0) as usize;
        }
        Ok(link)
    }

    fn decode(&mut self, packet: &Packet, container: Container) -> Result<Vec<i16>, Error> {
        if container == Container::Ogg {
            // Frames past the position that the latest page states. Only on the last page does that mean
            // that the sound ends there; on others, some encoders are a little off.
            self.padding = match packet.trim_end.get() as usize {
                0 => 0,
                frames => self.padding + frames,
            };
        }
        let decoded = match &mut self.codec {
            _ if packet.data.is_empty() => Ok(Vec::new()),
            Codec::Vorbis(decoder) => decoder.decode(&packet.data),
            Codec::Other(decoder) => decoder.decode(&packet.as_packet_ref()),
        };
        let mut samples = match decoded {
            // An MP3 has no container, so tags and pictures at its end can look like a packet.
            Err(_) if container == Container::Mpeg => {
                self.lost_packets += 1;
                Vec::new()
            }
            decoded => decoded?,
        };
        let delayed = self.delay.min(samples.len() / self.channels);
        samples.drain(..delayed * self.channels);
        self.delay -= delayed;
        Ok(samples)
    }
}
