//! A model's clips as Bevy's, which step from frame to frame.

use bevy_animation::animation_curves::{AnimatableCurve, AnimatableProperty};
use bevy_animation::gltf_curves::SteppedKeyframeCurve;
use bevy_animation::graph::AnimationNodeIndex;
use bevy_animation::{AnimationClip, AnimationPlayer, AnimationTargetId, animated_field};
use bevy_camera::visibility::Visibility;
use bevy_ecs::prelude::*;
use bevy_reflect::{FromReflect, Reflect, Reflectable};
use bevy_transform::components::Transform;
use voxcade_pack::{Model, ModelClip};

use crate::play::PlayClip;
use crate::pose::{Shown, Timeline, part_transform};

/// Frames a second of a model that has no clips.
const DEFAULT_FPS: f32 = 10.0;

/// Beside the `AnimationPlayer` of a scene: where each clip is in its graph.
#[derive(Component, Reflect, Clone, Debug, Default)]
#[reflect(Component, Clone)]
pub struct ModelClips {
    pub(crate) clips: Vec<GraphClip>,
}

#[derive(Reflect, Clone, Debug)]
pub(crate) struct GraphClip {
    pub name: String,
    pub node: u32,
    pub is_looping: bool,
}

impl ModelClips {
    /// What to give `AnimationPlayer::play` for the clip of this name.
    pub fn node(&self, name: &str) -> Option<AnimationNodeIndex> {
        Some(self.find(name)?.node.into())
    }

    /// The name of each clip.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.clips.iter().map(|clip| &*clip.name)
    }

    fn find(&self, name: &str) -> Option<&GraphClip> {
        self.clips.iter().find(|clip| clip.name == name)
    }
}

/// On a shape that only some frames show, since Bevy cannot animate `Visibility` itself.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Clone)]
pub(crate) struct ShapeSwitch {
    /// 0 or 1, or between them while two clips blend.
    pub shown: f32,
}

/// A model that has frames but no clips gets one of them all, as in an exported GLB.
pub fn clips_of(model: &Model) -> Vec<ModelClip> {
    if !model.clips.is_empty() || model.frames == 1 {
        return model.clips.clone();
    }
    let mut everything = ModelClip::default();
    everything.name = "frames".to_owned();
    everything.last = model.frames - 1;
    everything.fps = DEFAULT_FPS;
    everything.looping = true;
    vec![everything]
}

/// Parts go by their number, since their names may be empty or repeat.
pub fn part_target(part: usize) -> AnimationTargetId {
    AnimationTargetId::from_iter([part.to_string()])
}

pub fn shape_target(shown: &Shown) -> AnimationTargetId {
    let Shown { part, shape, offset, is_mirrored } = shown;
    AnimationTargetId::from_iter([format!("{part} {shape} {offset:?} {is_mirrored}")])
}

/// `switched` are the shapes that come and go.
pub fn animation_clip(
    model: &Model,
    clip: &ModelClip,
    timeline: &Timeline,
    switched: &[Shown],
) -> AnimationClip {
    let mut curves = Curves { clip, animation: AnimationClip::default() };
    for (index, part) in model.parts.iter().enumerate() {
        let poses: Vec<_> =
            part.keys.iter().map(|key| (key.frame, part_transform(model, part, key))).collect();
        let target = part_target(index);
        curves.add(target, animated_field!(Transform::translation), &poses, |pose| pose.translation);
        curves.add(target, animated_field!(Transform::rotation), &poses, |pose| pose.rotation);
        curves.add(target, animated_field!(Transform::scale), &poses, |pose| pose.scale);
    }
    for shown in switched {
        let property = animated_field!(ShapeSwitch::shown);
        curves.add(shape_target(shown), property, timeline, |all| f32::from(all.contains(shown)));
    }
    let duration = curves.seconds_at(clip.last + 1);
    curves.animation.set_duration(duration);
    curves.animation
}

struct Curves<'a> {
    clip: &'a ModelClip,
    animation: AnimationClip,
}

impl Curves<'_> {
    fn seconds_at(&self, frame: u32) -> f32 {
        (frame - self.clip.first) as f32 / self.clip.fps.clamp(0.01, 1000.0)
    }

    /// A property that no key changes is left to the game, which may turn a turret while the legs walk.
    fn add<Key, P>(
        &mut self,
        target: AnimationTargetId,
        property: P,
        keys: &[(u32, Key)],
        value: impl Fn(&Key) -> P::Property,
    ) where
        P: AnimatableProperty + Clone,
        P::Property: Clone + PartialEq + std::fmt::Debug + FromReflect + Reflectable,
    {
        let resting = value(&keys[0].1);
        if keys.iter().all(|(_, key)| value(key) == resting) {
            return;
        }
        let ModelClip { first, last, .. } = *self.clip;
        let sample = |frame: u32| {
            let held = keys.partition_point(|(start, _)| *start <= frame.min(last)).saturating_sub(1);
            (self.seconds_at(frame), value(&keys[held].1))
        };
        let changes = keys.iter().map(|(frame, _)| *frame).filter(|frame| (first + 1..=last).contains(frame));
        // One more key at the end gives the last frame its time.
        let frames = std::iter::once(first).chain(changes).chain([last + 1]);
        if let Ok(curve) = SteppedKeyframeCurve::new(frames.map(sample)) {
            self.animation.add_curve_to_target(target, AnimatableCurve::new(property, curve));
        }
    }
}

/// A scene comes some time after its root, and comes anew with each reload.
pub fn start_clips(
    mut models: Query<(&mut AnimationPlayer, Ref<ModelClips>, &ChildOf)>,
    roots: Query<Ref<PlayClip>>,
) {
    for (mut player, clips, child_of) in &mut models {
        let Ok(wanted) = roots.get(child_of.parent()) else { continue };
        if !wanted.is_changed() && !clips.is_changed() {
            continue;
        }
        let Some(clip) = clips.find(&wanted.0) else {
            wanted.warn_of_missing(child_of.parent(), clips.names());
            continue;
        };
        let playing = player.stop_all().play(clip.node.into());
        if clip.is_looping {
            playing.repeat();
        }
    }
}

pub fn show_shapes(mut shapes: Query<(&ShapeSwitch, &mut Visibility), Changed<ShapeSwitch>>) {
    for (switch, mut visibility) in &mut shapes {
        visibility.set_if_neq(if switch.shown >= 0.5 { Visibility::Inherited } else { Visibility::Hidden });
    }
}
