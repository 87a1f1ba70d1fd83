//! A model as a scene: an entity for the model, one for each part, and under each part its shapes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bevy_animation::graph::{AnimationGraph, AnimationGraphHandle};
use bevy_animation::transition::AnimationTransitions;
use bevy_animation::{AnimatedBy, AnimationClip, AnimationPlayer};
use bevy_asset::{Handle, LoadContext};
use bevy_camera::visibility::Visibility;
use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use bevy_transform::components::Transform;
use bevy_world_serialization::WorldAsset;
use voxcade_pack::{Error, Model, Pack};

use crate::animation::{self, Playing, ShapeSwitch};
use crate::player::{GraphClip, ModelClips};
use crate::pose::{self, Shown, Timeline};
use crate::surface::Surfaces;

/// Marks a part that is an attachment point, such as a muzzle. Its `Name` says which.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Clone)]
pub struct AttachmentPoint;

pub struct Scene {
    pub world: WorldAsset,
    pub clips: BTreeMap<String, Handle<AnimationClip>>,
}

pub fn build(
    pack: &Pack,
    name: &str,
    model: &Model,
    surfaces: &mut Surfaces,
    context: &mut LoadContext,
) -> Result<Scene, Error> {
    let mut world = World::new();
    let root = world.spawn((Name::new(name.to_owned()), Transform::default(), Visibility::default())).id();
    let parts = spawn_parts(&mut world, root, model);
    let timeline = pose::timeline(model);
    let all_shown: BTreeSet<Shown> = timeline.iter().flat_map(|(_, shown)| shown).copied().collect();
    let mut switched = Vec::new();
    for shown in all_shown {
        let shows_at_first = timeline[0].1.contains(&shown);
        let visibility = if shows_at_first { Visibility::Inherited } else { Visibility::Hidden };
        let mut shape = world.spawn((shown.transform(model), visibility, ChildOf(parts[shown.part])));
        if !timeline.iter().all(|(_, all)| all.contains(&shown)) {
            let switch = ShapeSwitch { shown: shows_at_first.into() };
            shape.insert((switch, animation::shape_target(&shown), AnimatedBy(root)));
            switched.push(shown);
        }
        for surface in surfaces.of_shape(pack, model, &shown, context)? {
            shape.with_child((surface, Visibility::default()));
        }
    }
    let clips = add_clips(world.entity_mut(root), name, model, &timeline, &switched, context);
    Ok(Scene { world: WorldAsset::new(world), clips })
}

fn spawn_parts(world: &mut World, root: Entity, model: &Model) -> Vec<Entity> {
    let mut entities = Vec::new();
    for (index, part) in model.parts.iter().enumerate() {
        let parent = part.parent.map_or(root, |parent| entities[parent]);
        let transform = pose::part_transform(model, part, &part.keys[0]);
        let mut entity = world.spawn((transform, Visibility::default(), ChildOf(parent)));
        if !part.name.is_empty() {
            entity.insert(Name::new(part.name.clone()));
        }
        if part.attachment {
            entity.insert(AttachmentPoint);
        }
        if part.keys.len() > 1 || !part.tracks.is_empty() {
            entity.insert((animation::part_target(index), AnimatedBy(root)));
        }
        entities.push(entity.id());
    }
    entities
}

/// Of two clips with one name, the first is taken.
fn add_clips(
    mut root: EntityWorldMut,
    name: &str,
    model: &Model,
    timeline: &Timeline,
    switched: &[Shown],
    context: &mut LoadContext,
) -> BTreeMap<String, Handle<AnimationClip>> {
    let mut handles = BTreeMap::new();
    let mut graph = AnimationGraph::new();
    let mut in_graph = ModelClips::default();
    let model = Arc::new(animation::with_default_clip(model.clone()));
    for clip in model.clip_names() {
        let playing = Playing::new(&model, clip);
        let is_looping = playing.is_looping;
        let animation = animation::animation_clip(playing, timeline, switched);
        let handle = context.add_labeled_asset(format!("clip:{name}:{clip}"), animation);
        let node = graph.add_clip(handle.clone(), 1.0, graph.root).index() as u32;
        in_graph.clips.push(GraphClip { name: clip.to_owned(), node, is_looping });
        handles.insert(clip.to_owned(), handle);
    }
    if !handles.is_empty() {
        let graph = context.add_labeled_asset(format!("graph:{name}"), graph);
        root.insert((
            AnimationPlayer::default(),
            AnimationTransitions::new(),
            AnimationGraphHandle(graph),
            in_graph,
        ));
    }
    handles
}
