//! Frames and named clips, which ride in the attributes of the root node.

use super::document::Scene;
use super::node::Node;

/// The most frames that a scene may have.
pub const MAX_FRAMES: u32 = 65_536;
const MAX_FPS: f32 = 1000.0;

const FRAMES: &str = "voxcade_frames";
const CLIP: &str = "voxcade_clip_";

/// A named stretch of frames.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Clip {
    /// What definitions call it.
    pub name: String,
    pub first: u32,
    /// Its last frame, which is shown too.
    pub last: u32,
    /// Frames a second.
    pub fps: f32,
    /// Whether it starts again after its last frame.
    pub looping: bool,
}

impl Clip {
    pub fn new(name: impl Into<String>, first: u32, last: u32, fps: f32, looping: bool) -> Self {
        Self { name: name.into(), first, last: last.max(first), fps, looping }
    }

    /// The frame that shows `seconds` after the clip starts.
    pub fn frame_at(&self, seconds: f32) -> u32 {
        let steps = (seconds * self.fps) as u32;
        let last_step = self.last.saturating_sub(self.first);
        if self.looping {
            self.first + steps % last_step.saturating_add(1)
        } else {
            self.first + steps.min(last_step)
        }
    }

    fn parse(text: &str) -> Option<Self> {
        let mut words = text.splitn(5, ' ');
        let first: u32 = words.next()?.parse().ok()?;
        let last: u32 = words.next()?.parse().ok()?;
        let fps: f32 = words.next()?.parse().ok()?;
        let looping = words.next()? == "loop";
        let name = words.next()?;
        if first.max(last) >= MAX_FRAMES || !(0.0..=MAX_FPS).contains(&fps) {
            return None;
        }
        Some(Self::new(name, first, last, fps, looping))
    }
}

impl Scene {
    /// How many frames there are: at least one, and enough for every keyframe and clip.
    pub fn frame_count(&self) -> u32 {
        let last_keyframe = self.root.descendants().map(Node::last_keyframe).max().unwrap_or(0);
        let last_in_clips = self.clips().iter().map(|clip| clip.last).max().unwrap_or(0);
        let needed = last_keyframe.max(last_in_clips).saturating_add(1);
        needed.max(self.stated_frame_count().unwrap_or(1)).min(MAX_FRAMES)
    }

    fn stated_frame_count(&self) -> Option<u32> {
        self.root.attributes.get(FRAMES)?.parse().ok()
    }

    /// States how many frames there are, so that the last ones need no keyframe.
    pub fn set_frame_count(&mut self, count: u32) {
        self.root.attributes.remove(FRAMES);
        if count > self.frame_count() {
            self.root.attributes.insert(FRAMES.to_owned(), count.to_string());
        }
    }

    pub fn clips(&self) -> Vec<Clip> {
        self.numbered_texts(CLIP).filter_map(Clip::parse).collect()
    }

    /// The root's attributes that are named `prefix` and a number, up to the first missing number.
    pub(super) fn numbered_texts(&self, prefix: &'static str) -> impl Iterator<Item = &str> {
        (0..)
            .map_while(move |index| self.root.attributes.get(&format!("{prefix}{index}")))
            .map(String::as_str)
    }

    pub fn set_clips(&mut self, clips: &[Clip]) {
        self.root.attributes.retain(|key, _| !key.starts_with(CLIP));
        for (index, Clip { name, first, last, fps, looping }) in clips.iter().enumerate() {
            let repeat = if *looping { "loop" } else { "once" };
            let text = format!("{first} {last} {fps} {repeat} {name}");
            self.root.attributes.insert(format!("{CLIP}{index}"), text);
        }
    }

    /// A warning for the frames, clips and keys that the attributes state and the scene does not have.
    #[cfg(feature = "vox")]
    pub(crate) fn frame_warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if let Some(stated) = self.stated_frame_count()
            && stated > MAX_FRAMES
        {
            warnings.push(format!(
                "it states {stated} frames; those past the limit of {MAX_FRAMES} were left out"
            ));
        }
        for text in self.numbered_texts(CLIP) {
            if Clip::parse(text).is_none() {
                warnings.push(format!(
                    "the clip {text:?} was left out: it needs two frame numbers below {MAX_FRAMES}, \
                     a rate from 0 to {MAX_FPS}, `loop` or `once`, and a name"
                ));
            }
        }
        warnings.extend(self.rig_warnings());
        warnings
    }
}
