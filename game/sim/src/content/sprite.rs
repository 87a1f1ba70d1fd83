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
    /// The frame that shows `seconds` into a clip. With no such clip, all frames loop.
    pub fn frame_at(&self, clip: &str, seconds: f32) -> u32 {
        let (frames, clip) = (&self.sprite.frames, self.sprite.clips.iter().find(|other| other.name == clip));
        let order = (0..clip.map_or(frames.len(), |clip| clip.frames.len()))
            .map(|step| clip.map_or(step as u32, |clip| clip.frames[step]));
        let duration = |frame: u32| u64::from(frames[frame as usize].milliseconds.max(1));
        let (total, now) = (order.clone().map(duration).sum::<u64>().max(1), (seconds * 1000.0) as u64);
        let mut left = if clip.is_none_or(|clip| clip.looping) { now % total } else { now.min(total - 1) };
        order
            .into_iter()
            .find(|&frame| left.checked_sub(duration(frame)).map(|rest| left = rest).is_none())
            .unwrap_or(0)
    }
}
