//! A pack's samples as the mixer takes them.

use kira::Frame;
use kira::sound::static_sound::StaticSoundData;
use voxcade_pack::Sound;

pub fn sound_data(sound: Sound) -> Option<StaticSoundData> {
    if sound.samples.is_empty() {
        return None;
    }
    let frames = sound.samples.chunks(sound.channels as usize).map(stereo_frame).collect();
    Some(StaticSoundData { sample_rate: sound.rate, frames, settings: Default::default(), slice: None })
}

/// A lone channel is both left and right.
pub fn stereo_frame(channels: &[i16]) -> Frame {
    let left = f32::from(channels[0]) / 32768.0;
    let right = f32::from(channels[channels.len() - 1]) / 32768.0;
    Frame::new(left, right)
}
