//! Sprites.

use voxcade_pack::Sprite;

/// A sprite, and where its pixels are.
pub struct SpriteInfo {
    /// Its frames and clips.
    pub sprite: Sprite,
    /// Which of the packs has its atlas.
    pub pack: usize,
}

impl SpriteInfo {
    /// The length of a clip, if it has that one.
    pub fn clip_seconds(&self, clip: &str) -> Option<f32> {
        let clip = self.sprite.clips.iter().find(|other| other.name == clip)?;
        Some(clip.frames.iter().map(|&frame| self.milliseconds(frame)).sum::<u64>() as f32 / 1000.0)
    }

    fn milliseconds(&self, frame: u32) -> u64 {
        self.sprite.frames[frame as usize].milliseconds.max(1).into()
    }

    /// The frame that shows `seconds` into a clip. With no such clip, all frames loop.
    pub fn frame_at(&self, clip: &str, seconds: f32) -> u32 {
        let frames = &self.sprite.frames;
        let clip = self.sprite.clips.iter().find(|other| other.name == clip);
        let length = clip.map_or(frames.len(), |clip| clip.frames.len());
        let order = (0..length).map(|step| clip.map_or(step as u32, |clip| clip.frames[step]));
        let duration = |frame: u32| self.milliseconds(frame);
        let total = order.clone().map(duration).sum::<u64>().max(1);
        let now = (seconds * 1000.0) as u64;
        let mut left = if clip.is_none_or(|clip| clip.looping) { now % total } else { now.min(total - 1) };
        for frame in order {
            if left < duration(frame) {
                return frame;
            }
            left -= duration(frame);
        }
        0
    }
}
