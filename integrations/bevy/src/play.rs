//! Asking for a clip by its name.

use bevy_ecs::prelude::*;

/// Plays the clip of this name: beside a `WorldAssetRoot`, that of the model, and beside a
/// [`PackSprite`](crate::PackSprite), that of the sprite.
///
/// The clip starts whenever this component is changed, and loops if the artist said that it does. If there is
/// no such clip, that is logged and nothing changes.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
pub struct PlayClip(pub String);

impl PlayClip {
    /// Plays the clip called `name`.
    pub fn new(name: impl Into<String>) -> Self {
        Self(name.into())
    }

    pub(crate) fn warn_of_missing<'a>(&self, entity: Entity, clips: impl Iterator<Item = &'a str>) {
        log::warn!("{entity} has no clip `{}`; its clips are {:?}", self.0, Vec::from_iter(clips));
    }
}
