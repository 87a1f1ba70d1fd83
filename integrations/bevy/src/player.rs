//! Starting a model's clips, fading between them, and their events.

use std::time::Duration;

use bevy_animation::AnimationPlayer;
use bevy_animation::graph::AnimationNodeIndex;
use bevy_animation::transition::AnimationTransitions;
use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;

use crate::play::PlayClip;

/// Beside a model's [`PlayClip`]: how long each new clip takes to fade in over the last.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CrossFade(pub Duration);

/// A clip has come to one of its events, such as a footstep. A clip that is fading out sends none.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct ClipEvent {
    /// The one with the `WorldAssetRoot`.
    pub entity: Entity,
    /// The name of the clip.
    pub clip: String,
    /// The name of the event.
    pub name: String,
}

impl ClipEvent {
    /// Triggers the event of a clip that `player` plays with this weight.
    pub(crate) fn command(
        player: Entity,
        weight: f32,
        clip: String,
        name: String,
    ) -> impl FnOnce(&mut World) {
        move |world| {
            let main =
                world.get::<AnimationTransitions>(player).and_then(AnimationTransitions::get_main_animation);
            let own = world.get::<ModelClips>(player).and_then(|clips| clips.node(&clip));
            let is_fading_out = weight < 1.0 && main.is_some() && main != own;
            if !is_fading_out {
                let entity = world.get::<ChildOf>(player).map_or(player, ChildOf::parent);
                world.trigger(Self { entity, clip, name });
            }
        }
    }
}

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

/// A scene comes some time after its root, and comes anew with each reload.
pub fn start_clips(
    mut models: Query<(&mut AnimationPlayer, &mut AnimationTransitions, Ref<ModelClips>, &ChildOf)>,
    roots: Query<(Ref<PlayClip>, Option<&CrossFade>)>,
) {
    for (mut player, mut transitions, clips, child_of) in &mut models {
        let Ok((wanted, fade)) = roots.get(child_of.parent()) else { continue };
        if !wanted.is_changed() && !clips.is_changed() {
            continue;
        }
        let Some(clip) = clips.find(&wanted.0) else {
            wanted.warn_of_missing(child_of.parent(), clips.names());
            continue;
        };
        let CrossFade(fade) = fade.copied().unwrap_or_default();
        if fade.is_zero() {
            player.stop_all();
            *transitions = AnimationTransitions::new();
        }
        let playing = transitions.play(&mut player, clip.node.into(), fade);
        if clip.is_looping {
            playing.repeat();
        }
    }
}
