//! A model's rig, linked so that posing it looks up no name.

use glam::{Quat, Vec3};
use voxcade_defs::components::PoseLayer;
use voxcade_pack::{Model, name_hash};
use voxcade_voxel::{PartPose, RigClip, Track};

/// The most clips that show at once, while one fades into the next.
pub const MAX_LAYERS: usize = 8;

pub struct Rig {
    /// By the hash of their names.
    clips: Vec<(u64, LinkedClip)>,
}

struct LinkedClip {
    clip: RigClip,
    /// By part, in rising order.
    tracks: Vec<(usize, Track)>,
}

/// The clips that a model shows at one moment.
pub struct Mix<'a> {
    layers: Vec<Layer<'a>>,
}

struct Layer<'a> {
    tracks: &'a [(usize, Track)],
    /// Within its clip.
    time: f32,
    /// How far it covers the layers beneath it.
    weight: f32,
}

/// The furthest that any clip, or any mix of them, moves and stretches one part.
#[derive(Clone, Copy)]
pub struct Extremes {
    pub distance: f32,
    pub scale: f32,
}

impl Rig {
    pub fn new(model: &Model) -> Self {
        let link =
            |clip: &RigClip| (name_hash(&clip.name), LinkedClip { clip: clip.clone(), tracks: Vec::new() });
        let mut rig = Self { clips: model.rig_clips.iter().map(link).collect() };
        rig.clips.sort_by_key(|&(hash, _)| hash);
        rig.clips.dedup_by_key(|&mut (hash, _)| hash);
        for (index, part) in model.parts.iter().enumerate() {
            for (name, track) in &part.tracks {
                if let Some(place) = rig.place_of(name_hash(name)) {
                    rig.clips[place].1.tracks.push((index, track.clone()));
                }
            }
        }
        rig
    }

    fn place_of(&self, name_hash: u64) -> Option<usize> {
        self.clips.binary_search_by_key(&name_hash, |&(hash, _)| hash).ok()
    }

    fn linked(&self, name_hash: u64) -> Option<&LinkedClip> {
        self.place_of(name_hash).map(|place| &self.clips[place].1)
    }

    pub fn clip(&self, name: &voxcade_defs::Name) -> Option<&RigClip> {
        self.linked(name.hash()).map(|linked| &linked.clip)
    }

    /// `layers` as they are `offset` seconds of their own time later.
    pub fn mix(&self, layers: &[PoseLayer], offset: f32) -> Mix<'_> {
        let shown = &layers[layers.len().saturating_sub(MAX_LAYERS)..];
        let link = |layer: &PoseLayer| {
            let weight = voxcade_voxel::Ease::InOut.progress(layer.share.clamp(0.0, 1.0));
            match self.linked(layer.clip.hash()) {
                Some(LinkedClip { clip, tracks }) => {
                    Layer { tracks, time: clip.time_at(layer.time + offset), weight }
                }
                None => Layer { tracks: &[], time: 0.0, weight },
            }
        };
        Mix { layers: shown.iter().map(link).collect() }
    }

    /// For each of `part_count` parts.
    pub fn extremes(&self, part_count: usize) -> Vec<Extremes> {
        let mut extremes = vec![Extremes { distance: 0.0, scale: 1.0 }; part_count];
        for (part, track) in self.clips.iter().flat_map(|(_, linked)| &linked.tracks) {
            let own = &mut extremes[*part];
            for key in &track.position {
                own.distance = own.distance.max(Vec3::from(key.value).length());
            }
            for key in &track.scale {
                own.scale = own.scale.max(Vec3::from(key.value).max_element());
            }
        }
        extremes
    }
}

impl Mix<'_> {
    pub fn pose(&self, part: usize) -> PartPose {
        let mut pose = PartPose::REST;
        for layer in &self.layers {
            let own = match layer.tracks.binary_search_by_key(&part, |&(part, _)| part) {
                Ok(place) => layer.tracks[place].1.sample(layer.time),
                Err(_) => PartPose::REST,
            };
            if layer.weight == 1.0 {
                pose = own;
            } else if own != pose {
                pose = pose.blend(&own, layer.weight);
            }
        }
        pose
    }
}

/// The turn and the one scale that an entity gets from a part that it rides on.
pub fn turn_and_scale(pose: &PartPose) -> (Quat, f32) {
    (Quat::from_array(pose.rotation), Vec3::from(pose.scale).element_sum() / 3.0)
}
