//! A model's clips as Bevy's. Their curves sample the pack's own keys, so they are exact.

use std::sync::Arc;

use bevy_animation::animation_curves::{AnimatableCurve, AnimatableProperty};
use bevy_animation::{AnimationClip, AnimationTargetId, animated_field};
use bevy_camera::visibility::Visibility;
use bevy_curve::{FunctionCurve, Interval};
use bevy_ecs::prelude::*;
use bevy_reflect::{Reflect, TypePath};
use bevy_transform::components::Transform;
use voxcade_pack::{Channel, Model, ModelClip, Part, PartPose};

use crate::player::ClipEvent;
use crate::pose::{Shown, Timeline, part_transform, posed_transform};

/// The clip and its frames a second, of a model that has frames but no clips of them.
const DEFAULT_CLIP: &str = "frames";
const DEFAULT_FPS: f32 = 10.0;

/// On a shape that only some frames show, since Bevy cannot animate `Visibility` itself.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Clone)]
pub(crate) struct ShapeSwitch {
    /// 0 or 1, or between them while two clips blend.
    pub shown: f32,
}

/// A model that has frames but no clips of them gets one of them all, as in an exported GLB.
pub fn with_default_clip(mut model: Model) -> Model {
    if model.clips.is_empty() && model.frames > 1 && model.rig_clip(DEFAULT_CLIP).is_none() {
        let mut everything = ModelClip::default();
        everything.name = DEFAULT_CLIP.to_owned();
        everything.last = model.frames - 1;
        everything.fps = DEFAULT_FPS;
        everything.looping = true;
        model.clips.push(everything);
    }
    model
}

/// Parts go by their number, since their names may be empty or repeat.
pub fn part_target(part: usize) -> AnimationTargetId {
    AnimationTargetId::from_iter([part.to_string()])
}

pub fn shape_target(shown: &Shown) -> AnimationTargetId {
    let Shown { part, shape, offset, is_mirrored } = shown;
    AnimationTargetId::from_iter([format!("{part} {shape} {offset:?} {is_mirrored}")])
}

/// One clip of a model, of either kind or of both.
pub struct Playing {
    model: Arc<Model>,
    name: String,
    seconds: f32,
    pub is_looping: bool,
}

impl Playing {
    pub fn new(model: &Arc<Model>, name: &str) -> Self {
        let of_frames = || model.clips.iter().find(|clip| clip.name == name).is_some_and(|clip| clip.looping);
        Self {
            model: Arc::clone(model),
            name: name.to_owned(),
            seconds: model.clip_seconds(name).unwrap_or_default().max(0.0),
            is_looping: model.rig_clip(name).map_or_else(of_frames, |clip| clip.looping),
        }
    }

    /// Bevy does the looping, and may play any clip once. So the end of each one holds.
    fn frame_at(&self, time: f32) -> u32 {
        let end = if self.is_looping { self.seconds * (1.0 - 4.0 * f32::EPSILON) } else { self.seconds };
        self.model.frame_at(&self.name, time.min(end))
    }

    fn transform_at(&self, part: usize, time: f32) -> Transform {
        let part = &self.model.parts[part];
        let track = part.tracks.get(&self.name);
        let pose = track.map_or(PartPose::REST, |track| track.sample(time.min(self.seconds)));
        posed_transform(&self.model, part, self.frame_at(time), &pose)
    }
}

/// `switched` are the shapes that come and go.
pub fn animation_clip(playing: Playing, timeline: &Timeline, switched: &[Shown]) -> AnimationClip {
    let playing = Arc::new(playing);
    let model = &playing.model;
    let mut curves = Curves { playing: &playing, animation: AnimationClip::default() };
    for (index, part) in model.parts.iter().enumerate() {
        let target = part_target(index);
        if is_driven(model, part, Channel::Position) {
            let value = move |clip: &Playing, time| clip.transform_at(index, time).translation;
            curves.add(target, animated_field!(Transform::translation), value);
        }
        if is_driven(model, part, Channel::Rotation) {
            let value = move |clip: &Playing, time| clip.transform_at(index, time).rotation;
            curves.add(target, animated_field!(Transform::rotation), value);
        }
        if is_driven(model, part, Channel::Scale) {
            let value = move |clip: &Playing, time| clip.transform_at(index, time).scale;
            curves.add(target, animated_field!(Transform::scale), value);
        }
    }
    for shown in switched {
        let mut changes: Vec<_> = timeline.iter().map(|(frame, all)| (*frame, all.contains(shown))).collect();
        changes.dedup_by_key(|&mut (_, shows)| shows);
        let value = move |clip: &Playing, time| {
            let frame = clip.frame_at(time);
            f32::from(changes[changes.partition_point(|&(start, _)| start <= frame) - 1].1)
        };
        curves.add(shape_target(shown), animated_field!(ShapeSwitch::shown), value);
    }
    let mut animation = curves.animation;
    let events = model.rig_clip(&playing.name).into_iter().flat_map(|clip| &clip.events);
    for event in events.filter(|event| event.time <= playing.seconds) {
        let clip = playing.name.clone();
        let name = event.name.clone();
        animation.add_event_fn(event.time, move |commands, player, _, weight| {
            commands.queue(ClipEvent::command(player, weight, clip.clone(), name.clone()));
        });
    }
    animation.set_duration(playing.seconds);
    animation
}

/// What one clip drives they all do, so that none leaves its pose behind. The rest is left to the game, which
/// may turn a turret while the legs walk.
fn is_driven(model: &Model, part: &Part, channel: Channel) -> bool {
    let resting = part_transform(model, part, &part.keys[0]);
    let differs = |moved: Transform| match channel {
        Channel::Position => moved.translation != resting.translation,
        Channel::Rotation => moved.rotation != resting.rotation,
        Channel::Scale => moved.scale != resting.scale,
    };
    part.tracks.values().any(|track| !track.keys(channel).is_empty())
        || part.keys.iter().any(|key| differs(part_transform(model, part, key)))
}

struct Curves<'a> {
    playing: &'a Arc<Playing>,
    animation: AnimationClip,
}

impl Curves<'_> {
    fn add<P>(
        &mut self,
        target: AnimationTargetId,
        property: P,
        value: impl Fn(&Playing, f32) -> P::Property + Clone + Send + Sync + 'static,
    ) where
        P: AnimatableProperty + Clone,
        P::Property: Clone + TypePath,
    {
        let playing = Arc::clone(self.playing);
        let curve = FunctionCurve::new(Interval::EVERYWHERE, move |time| value(&playing, time));
        self.animation.add_curve_to_target(target, AnimatableCurve::new(property, curve));
    }
}

pub fn show_shapes(mut shapes: Query<(&ShapeSwitch, &mut Visibility), Changed<ShapeSwitch>>) {
    for (switch, mut visibility) in &mut shapes {
        visibility.set_if_neq(if switch.shown >= 0.5 { Visibility::Inherited } else { Visibility::Hidden });
    }
}
