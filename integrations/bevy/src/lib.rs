//! Loads Voxcade packs in Bevy: voxel meshes, scenes with named parts, rigs, clips, sprites and tables.
//!
//! Add [`VoxcadePlugin`] after Bevy's own, and load a `.vxpack` with the asset server. That gives a
//! [`PackAsset`]. A label after the path gives one thing in the pack:
//!
//! | label | gives |
//! | --- | --- |
//! | `scene:NAME` | A model as a `WorldAsset`, with an entity for each part |
//! | `mesh:NAME` | Its first frame as one `Mesh`, with vertex colours |
//! | `clip:NAME:CLIP` | One of its clips as an `AnimationClip` for that scene |
//! | `sprite:NAME` | A [`SpriteAsset`], for [`PackSprite`] |
//! | `page:NUMBER` | A page of the atlas as an `Image` |
//! | `table:NAME` | A [`TableAsset`] |
//!
//! With Bevy's `file_watcher`, all of them follow the pack as it is baked again.

mod image;
mod play;
mod player;
mod pose;

mod mesh;
mod surface;

mod animation;
mod scene;
mod sprite;
mod table;

mod loader;

use bevy_animation::graph::AnimationGraphHandle;
use bevy_animation::transition::AnimationTransitions;
use bevy_animation::{AnimatedBy, AnimationPlayer, AnimationTargetId};
use bevy_app::{AnimationSystems, App, Plugin, PostUpdate};
use bevy_asset::{Asset, AssetApp, Assets};
use bevy_camera::visibility::{InheritedVisibility, ViewVisibility, Visibility, VisibilitySystems};
use bevy_ecs::prelude::*;
use bevy_mesh::Mesh3d;
use bevy_transform::components::{GlobalTransform, Transform, TransformTreeChanged};
pub use voxcade_pack;

pub use crate::loader::{ModelHandles, PackAsset};
pub use crate::play::PlayClip;
pub use crate::player::{ClipEvent, CrossFade, ModelClips};
pub use crate::scene::AttachmentPoint;
pub use crate::sprite::{PackSprite, SpriteAsset};
pub use crate::surface::Finish;
pub use crate::table::{TableAsset, TableError};

/// Loads `.vxpack` files, and plays their clips.
#[derive(Debug, Default)]
pub struct VoxcadePlugin;

impl Plugin for VoxcadePlugin {
    fn build(&self, app: &mut App) {
        app.init_asset::<PackAsset>()
            .init_asset::<SpriteAsset>()
            .init_asset::<TableAsset>()
            .register_asset_loader(loader::PackLoader);
        register_scene_components(app);
        app.add_systems(
            PostUpdate,
            (
                player::start_clips.before(AnimationSystems),
                animation::show_shapes.after(AnimationSystems).before(VisibilitySystems::VisibilityPropagate),
                sprite::show_frames.before(VisibilitySystems::CalculateBounds),
            ),
        );
    }

    /// A pack may hold models although the app draws only sprites, or nothing at all.
    fn finish(&self, app: &mut App) {
        init_missing_asset::<bevy_animation::AnimationClip>(app);
        init_missing_asset::<bevy_animation::graph::AnimationGraph>(app);
        init_missing_asset::<bevy_image::Image>(app);
        init_missing_asset::<bevy_mesh::Mesh>(app);
        init_missing_asset::<bevy_world_serialization::WorldAsset>(app);
        #[cfg(feature = "pbr")]
        init_missing_asset::<bevy_pbr::StandardMaterial>(app);
    }
}

fn init_missing_asset<A: Asset>(app: &mut App) {
    if !app.world().contains_resource::<Assets<A>>() {
        app.init_asset::<A>();
    }
}

/// A scene is spawned through reflection, and an app may be built without `reflect_auto_register`.
fn register_scene_components(app: &mut App) {
    app.register_type::<Name>()
        .register_type::<ChildOf>()
        .register_type::<Children>()
        .register_type::<Transform>()
        .register_type::<GlobalTransform>()
        .register_type::<TransformTreeChanged>()
        .register_type::<Visibility>()
        .register_type::<InheritedVisibility>()
        .register_type::<ViewVisibility>()
        .register_type::<Mesh3d>()
        .register_type::<AnimationPlayer>()
        .register_type::<AnimationTransitions>()
        .register_type::<AnimationGraphHandle>()
        .register_type::<AnimationTargetId>()
        .register_type::<AnimatedBy>()
        .register_type::<AttachmentPoint>()
        .register_type::<Finish>()
        .register_type::<ModelClips>()
        .register_type::<animation::ShapeSwitch>();
    #[cfg(feature = "pbr")]
    app.register_type::<bevy_pbr::MeshMaterial3d<bevy_pbr::StandardMaterial>>();
}
