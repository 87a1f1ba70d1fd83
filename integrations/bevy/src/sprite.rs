//! Sprites of the atlas, with their pivots, borders and clips.

use std::time::Duration;

use bevy_asset::{Asset, Assets, Handle};
use bevy_ecs::prelude::*;
use bevy_image::Image;
use bevy_math::{Rect, UVec2, Vec2};
use bevy_reflect::TypePath;
use bevy_sprite::{Anchor, BorderRect, Sprite, SpriteImageMode, TextureSlicer};
use bevy_time::Time;
use voxcade_pack::SpriteFrame;

use crate::play::PlayClip;

/// A picture or an animation of a pack.
#[derive(Asset, TypePath, Debug)]
#[non_exhaustive]
pub struct SpriteAsset {
    /// Its frames and clips, as the pack has them.
    pub sprite: voxcade_pack::Sprite,
    /// The atlas page of each frame.
    #[dependency]
    pub pages: Vec<Handle<Image>>,
}

/// Keeps an entity's `Sprite` and `Anchor` showing a sprite of a pack, with its pivot at the entity's
/// position. It plays all the frames round and round, or what a [`PlayClip`] names.
///
/// The `Sprite`'s colour, flips and custom size stay yours.
#[derive(Component, Clone, Debug)]
#[require(Sprite, Playhead)]
pub struct PackSprite(pub Handle<SpriteAsset>);

#[derive(Component, Default)]
pub struct Playhead {
    /// None until the sprite has loaded.
    elapsed: Option<Duration>,
    clip: Option<String>,
}

impl SpriteAsset {
    /// The index of the frame that shows at some time into a clip, or else into all frames.
    pub fn frame_at(&self, clip: Option<&str>, elapsed: Duration) -> usize {
        let clip = self.sprite.clips.iter().find(|own| Some(&*own.name) == clip);
        let count = clip.map_or(self.sprite.frames.len(), |clip| clip.frames.len());
        let played = (0..count).map(|step| clip.map_or(step, |clip| clip.frames[step] as usize));
        let milliseconds = |frame: usize| u128::from(self.sprite.frames[frame].milliseconds.max(1));
        let mut remaining = elapsed.as_millis();
        if clip.is_none_or(|clip| clip.looping) {
            remaining %= played.clone().map(milliseconds).sum::<u128>().max(1);
        }
        let mut shown = 0;
        for frame in played {
            shown = frame;
            let Some(later) = remaining.checked_sub(milliseconds(frame)) else { break };
            remaining = later;
        }
        shown
    }

    fn clip_names(&self) -> impl Iterator<Item = &str> {
        self.sprite.clips.iter().map(|clip| &*clip.name)
    }

    /// The atlas holds a frame without its clear edges, and Bevy flips a picture where it stands.
    fn anchor(&self, frame: &SpriteFrame, sprite: &Sprite) -> Anchor {
        let pivot = Vec2::from(self.sprite.pivot_of(frame)) * UVec2::from(frame.size).as_vec2();
        let share = (pivot - UVec2::from(frame.offset).as_vec2()) / rect(frame).size().max(Vec2::ONE);
        let sign = |is_flipped| if is_flipped { -1.0 } else { 1.0 };
        Anchor(Vec2::new((share.x - 0.5) * sign(sprite.flip_x), (0.5 - share.y) * sign(sprite.flip_y)))
    }

    fn slicer(&self, frame: &SpriteFrame) -> Option<TextureSlicer> {
        let [left, top, right, bottom] = self.sprite.nine_slice_of(frame)?.map(|pixels| pixels as f32);
        let border = BorderRect { min_inset: Vec2::new(left, top), max_inset: Vec2::new(right, bottom) };
        Some(TextureSlicer { border, ..TextureSlicer::default() })
    }
}

fn rect(frame: &SpriteFrame) -> Rect {
    let [left, top, width, height] = frame.rect.map(|pixels| pixels as f32);
    Rect::new(left, top, left + width, top + height)
}

type Shown<'a> = (
    Entity,
    Ref<'a, PackSprite>,
    Option<Ref<'a, PlayClip>>,
    &'a mut Playhead,
    &'a mut Sprite,
    &'a mut Anchor,
);

pub fn show_frames(time: Res<Time>, assets: Res<Assets<SpriteAsset>>, mut sprites: Query<Shown>) {
    for (entity, source, wanted, mut playhead, mut sprite, mut anchor) in &mut sprites {
        if source.is_changed() {
            playhead.elapsed = None;
        }
        let Some(asset) = assets.get(&source.0) else { continue };
        let is_new = playhead.elapsed.is_none();
        playhead.elapsed = Some(playhead.elapsed.map_or(Duration::ZERO, |elapsed| elapsed + time.delta()));
        match wanted {
            None => playhead.clip = None,
            Some(wanted) if !is_new && !wanted.is_changed() => {}
            Some(wanted) if asset.clip_names().any(|name| name == wanted.0) => {
                *playhead = Playhead { elapsed: Some(Duration::ZERO), clip: Some(wanted.0.clone()) };
            }
            Some(wanted) => wanted.warn_of_missing(entity, asset.clip_names()),
        }
        let index = asset.frame_at(playhead.clip.as_deref(), playhead.elapsed.unwrap_or_default());
        let frame = &asset.sprite.frames[index];
        anchor.set_if_neq(asset.anchor(frame, &sprite));
        let image_mode = match asset.slicer(frame) {
            Some(slicer) => SpriteImageMode::Sliced(slicer),
            None if matches!(sprite.image_mode, SpriteImageMode::Sliced(_)) => SpriteImageMode::Auto,
            None => sprite.image_mode.clone(),
        };
        // A sprite that has not changed is left untouched, which spares Bevy slicing it again.
        if sprite.image != asset.pages[index]
            || sprite.rect != Some(rect(frame))
            || sprite.image_mode != image_mode
        {
            sprite.image = asset.pages[index].clone();
            sprite.rect = Some(rect(frame));
            sprite.image_mode = image_mode;
        }
    }
}
