//! A model at a moment of a clip: its frame, and where its rig has put each part.

use voxcade_voxel::{Affine, Bone, Clip, PartPose, Placement, RigClip, deform};

use super::model::{Model, ModelClip};

/// Frames a second of a model that plays no clip.
const DEFAULT_FPS: f32 = 10.0;

/// A model at one moment.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ModelPose {
    /// The frame that shows.
    pub frame: u32,
    /// For each part, how it differs from that frame. A part past the end does not.
    pub parts: Vec<PartPose>,
}

impl ModelPose {
    /// A frame as it was drawn.
    pub fn at_frame(frame: u32) -> Self {
        Self { frame, parts: Vec::new() }
    }

    /// The pose of the part with this index.
    pub fn part(&self, index: usize) -> PartPose {
        self.parts.get(index).copied().unwrap_or_default()
    }

    /// The pose at `share` of the way to `other`, from 0 to 1, for a cross-fade. It has the frame of `other`.
    pub fn blend(&self, other: &Self, share: f32) -> Self {
        let count = self.parts.len().max(other.parts.len());
        let parts = (0..count).map(|index| self.part(index).blend(&other.part(index), share)).collect();
        Self { frame: other.frame, parts }
    }
}

impl ModelClip {
    fn timing(&self) -> Clip {
        Clip::new("", self.first, self.last, self.fps, self.looping)
    }
}

impl Model {
    /// The clip of its rig that has this name.
    pub fn rig_clip(&self, name: &str) -> Option<&RigClip> {
        self.rig_clips.iter().find(|clip| clip.name == name)
    }

    fn frame_clip(&self, name: &str) -> Option<&ModelClip> {
        self.clips.iter().find(|clip| clip.name == name)
    }

    /// The name of each clip of either kind, once: those with frames first.
    pub fn clip_names(&self) -> Vec<&str> {
        let of_frames = self.clips.iter().map(|clip| clip.name.as_str());
        let of_rig = self.rig_clips.iter().map(|clip| clip.name.as_str());
        let mut seen = std::collections::BTreeSet::new();
        of_frames.chain(of_rig).filter(|name| seen.insert(*name)).collect()
    }

    /// Seconds from the start of `clip` until `frame` shows. With its `last + 1`, its length.
    pub fn start_of(&self, clip: &ModelClip, frame: u32) -> f32 {
        clip.timing().start_of(frame, &self.durations)
    }

    /// The length of a clip of either kind. Where both have the name, it is the rig's.
    pub fn clip_seconds(&self, name: &str) -> Option<f32> {
        match self.rig_clip(name) {
            Some(clip) => Some(clip.seconds),
            None => self.frame_clip(name).map(|clip| self.start_of(clip, clip.last.saturating_add(1))),
        }
    }

    /// The frame that shows when a clip has played for `seconds`. With no such clip, all frames loop at
    /// 10 a second. A clip of the rig alone shows frame 0.
    pub fn frame_at(&self, clip: &str, seconds: f32) -> u32 {
        let rig_clip = self.rig_clip(clip);
        let seconds = rig_clip.map_or(seconds, |rig_clip| rig_clip.time_at(seconds));
        let timing = match self.frame_clip(clip) {
            Some(frame_clip) => frame_clip.timing(),
            None if rig_clip.is_some() => return 0,
            None => Clip::new("", 0, self.frames.saturating_sub(1), DEFAULT_FPS, true),
        };
        timing.timed_frame_at(seconds, &self.durations)
    }

    /// The model when a clip of either kind has played for `seconds`.
    pub fn pose(&self, clip: &str, seconds: f32) -> ModelPose {
        let frame = self.frame_at(clip, seconds);
        match self.rig_clip(clip) {
            Some(rig_clip) => self.pose_at(frame, clip, rig_clip.time_at(seconds)),
            None => ModelPose::at_frame(frame),
        }
    }

    /// The model at `frame`, with its parts as the keys of `clip` have them at `time`, which does not loop.
    pub fn pose_at(&self, frame: u32, clip: &str, time: f32) -> ModelPose {
        let tracks = self.parts.iter().map(|part| part.tracks.get(clip));
        let parts = tracks.map(|track| track.map_or(PartPose::REST, |track| track.sample(time))).collect();
        ModelPose { frame, parts }
    }

    /// For each part, the way from where a point of it is in the pose's frame to where it is seen. Both are
    /// in the model's space.
    pub fn deformations(&self, pose: &ModelPose) -> Vec<Affine> {
        let placed = self.parts.iter().zip(self.placements(pose.frame)).enumerate();
        let bones = placed.map(|(index, (part, placement))| Bone {
            parent: part.parent,
            pivot: placement.point(part.pivot),
            pose: pose.part(index),
        });
        let mut deformations = Vec::with_capacity(self.parts.len());
        deform(bones, &mut deformations);
        deformations
    }

    /// For each part, the way from its space to the model's: [`placements`](Self::placements), posed.
    pub fn transforms(&self, pose: &ModelPose) -> Vec<Affine> {
        let posed = |(deformation, placement): (Affine, Placement)| deformation * placement.into();
        self.deformations(pose).into_iter().zip(self.placements(pose.frame)).map(posed).collect()
    }

    /// What shows: [`shapes_at`](Self::shapes_at), posed. A shape's cell (x, y, z) fills the unit cube whose
    /// low corner is that point.
    pub fn posed_shapes(&self, pose: &ModelPose) -> impl Iterator<Item = (usize, &str, Affine)> + use<'_> {
        let deformations = self.deformations(pose);
        let shapes = self.shapes_at(pose.frame);
        shapes.map(move |(part, name, placement)| (part, name, deformations[part] * placement.into()))
    }
}
