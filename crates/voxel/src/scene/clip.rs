//! Frames and named clips, which ride in the attributes of the root node.

use super::{MAX_FRAMES, Scene};

const FRAMES: &str = "voxcade_frames";
const CLIP: &str = "voxcade_clip_";

/// A named stretch of frames.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Clip {
    /// What definitions call it.
    pub name: String,
    /// Its first frame.
    pub first: u32,
    /// Its last frame, which is shown too.
    pub last: u32,
    /// Frames a second.
    pub fps: f32,
    /// Whether it starts again after its last frame.
    pub looping: bool,
}

impl Clip {
    /// A clip from `first` to `last`.
    pub fn new(name: impl Into<String>, first: u32, last: u32, fps: f32, looping: bool) -> Self {
        Self { name: name.into(), first, last: last.max(first), fps, looping }
    }

    /// The frame that shows `seconds` after the clip starts.
    pub fn frame_at(&self, seconds: f32) -> u32 {
        let (steps, extra) = ((seconds * self.fps) as u32, self.last.saturating_sub(self.first));
        self.first + if self.looping { steps % extra.saturating_add(1) } else { steps.min(extra) }
    }

    fn parse(text: &str) -> Option<Self> {
        let mut words = text.splitn(5, ' ');
        let (first, last): (u32, u32) = (words.next()?.parse().ok()?, words.next()?.parse().ok()?);
        let fps = words.next()?.parse().ok().filter(|fps| (0.0..=1000.0).contains(fps))?;
        let looping = words.next()? == "loop";
        Some(Self::new(words.next()?, first, last, fps, looping)).filter(|clip| clip.last < MAX_FRAMES)
    }
}

impl Scene {
    /// How many frames there are: at least one, and enough for every keyframe and clip.
    pub fn frame_count(&self) -> u32 {
        let keys = self.root.descendants().flat_map(|node| {
            node.keys
                .last()
                .map(|key| key.frame)
                .into_iter()
                .chain(node.shape_keys().last().map(|key| key.frame))
        });
        let last = keys.chain(self.clips().iter().map(|clip| clip.last)).max().unwrap_or(0);
        let stated = self.root.attributes.get(FRAMES).and_then(|count| count.parse().ok());
        last.saturating_add(1).max(stated.unwrap_or(1)).min(MAX_FRAMES)
    }

    /// States how many frames there are, so that the last ones need no keyframe.
    pub fn set_frame_count(&mut self, count: u32) {
        self.root.attributes.remove(FRAMES);
        if count > self.frame_count() {
            self.root.attributes.insert(FRAMES.to_owned(), count.to_string());
        }
    }

    /// The named clips.
    pub fn clips(&self) -> Vec<Clip> {
        let texts = (0..).map_while(|index| self.root.attributes.get(&format!("{CLIP}{index}")));
        texts.filter_map(|text| Clip::parse(text)).collect()
    }

    /// Replaces the named clips.
    pub fn set_clips(&mut self, clips: &[Clip]) {
        self.root.attributes.retain(|key, _| !key.starts_with(CLIP));
        for (index, Clip { name, first, last, fps, looping }) in clips.iter().enumerate() {
            let repeat = if *looping { "loop" } else { "once" };
            self.root
                .attributes
                .insert(format!("{CLIP}{index}"), format!("{first} {last} {fps} {repeat} {name}"));
        }
    }
}
