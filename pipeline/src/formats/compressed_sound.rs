//! What Ogg, MP3 and FLAC share: decoding a whole stream, and the loop that its comments mark.

use voxcade_codec::{Decoder, Step};
use voxcade_pack::LoopPoints;

use super::decoded::Audio;
use super::error::SoundFault;

/// 50 minutes in stereo at 44.1 kHz.
const MAX_SAMPLES: usize = 1 << 28;

/// One stream of a file. Only an Ogg file can have several.
pub struct Link {
    pub audio: Audio,
    pub has_next: bool,
}

pub fn read_link(decoder: &mut Decoder) -> Result<Link, SoundFault> {
    let mut audio = Audio::new(decoder.rate(), decoder.channels(), MAX_SAMPLES)?;
    let has_next = loop {
        match decoder.step() {
            Ok(Step::Samples(samples)) => audio.extend(&samples, decoder.channels())?,
            Ok(Step::NextLink) => break true,
            Ok(Step::End) => break false,
            Err(error) if audio.samples.is_empty() => return Err(error.into()),
            Err(error) => {
                audio.warnings.push(format!("the rest of it was left out: {error}"));
                break false;
            }
        }
    };
    audio.samples.truncate(audio.frames().saturating_sub(decoder.padding()) * audio.channels);
    audio.loop_points = marked_loop(decoder, audio.frames() as u32);
    Ok(Link { audio, has_next })
}

/// The comments that RPG Maker made usual, which count frames.
fn marked_loop(decoder: &mut Decoder, frames: u32) -> Option<LoopPoints> {
    let mut number = |key| decoder.comment(key)?.trim().parse::<u32>().ok();
    let start = number("LOOPSTART")?;
    let end = match number("LOOPLENGTH") {
        Some(length) => start.saturating_add(length),
        None => number("LOOPEND").unwrap_or(frames),
    };
    let end = end.min(frames);
    (start < end.saturating_sub(1)).then_some(LoopPoints { start, end })
}

/// The warning for a stream that has fewer frames than its header states.
pub fn shortfall(decoder: &Decoder, audio: &Audio) -> Option<String> {
    let missing = decoder.stated_frames()?.checked_sub(audio.frames() as u64)?;
    let seconds = missing as f64 / f64::from(audio.rate);
    // Encoders disagree on whether an MP3's count takes in the packet that holds it.
    (seconds > 0.1)
        .then(|| format!("the file is cut short or damaged: {seconds:.1} seconds of it are missing"))
}
