//! Sprites.
//!
//! `spark.png` is two frames of 8×8 with the pivot at the middle of their bottom: a red 2×4 at (1, 2), and a
//! blue 4×2 at (4, 6).

use bevy_color::Color;
use bevy_ecs::prelude::*;
use bevy_math::{Rect, Vec2};
use bevy_sprite::{Anchor, Sprite, SpriteImageMode};
use bevy_voxcade::{PackSprite, PlayClip, SpriteAsset};

use crate::game::Game;

/// Its first pixel, and the rectangle that Bevy draws it in, around the entity.
fn shown(game: &Game, entity: Entity) -> (Color, Rect) {
    let sprite = game.component::<Sprite>(entity);
    let rect = sprite.rect.unwrap();
    let color = game.asset(&sprite.image).get_color_at(rect.min.x as u32, rect.min.y as u32).unwrap();
    (color, Rect::from_center_size(-game.component::<Anchor>(entity).0 * rect.size(), rect.size()))
}

#[test]
fn trimmed_frames_play_in_place_around_the_pivot_also_when_flipped() {
    let mut game = Game::new();
    let spark = game.load("#sprite:sprites/spark");
    let plain = game.spawn(PackSprite(spark.clone()));
    let flipped = game.spawn((PackSprite(spark), Sprite { flip_x: true, ..Sprite::default() }));
    let red = (Color::srgb(1.0, 0.0, 0.0), Rect::new(-3.0, 2.0, -1.0, 6.0));
    assert_eq!(shown(&game, plain), red);
    assert_eq!(shown(&game, flipped).1, Rect::new(1.0, 2.0, 3.0, 6.0));
    game.play(100);
    assert_eq!(shown(&game, plain), (Color::srgb(0.0, 0.0, 1.0), Rect::new(0.0, 0.0, 4.0, 2.0)));
    game.play(100);
    assert_eq!(shown(&game, plain), red);
}

#[test]
fn a_named_clip_plays_only_its_own_frames() {
    let mut game = Game::new();
    let turn = game.load::<SpriteAsset>("#sprite:models/robot/turn");
    let entity = game.spawn((PackSprite(turn.clone()), PlayClip::new("1")));
    let frames = game.asset(&turn).sprite.frames.clone();
    for index in [3, 4, 5, 3] {
        let [left, top, ..] = frames[index].rect.map(|pixels| pixels as f32);
        assert_eq!(game.component::<Sprite>(entity).rect.unwrap().min, Vec2::new(left, top), "{index}");
        game.play(frames[index].milliseconds.into());
    }
}

#[test]
fn a_nine_slice_keeps_its_borders() {
    let mut game = Game::new();
    let panel = game.load("#sprite:sprites/panel");
    let entity = game.spawn(PackSprite(panel));
    let SpriteImageMode::Sliced(slicer) = &game.component::<Sprite>(entity).image_mode else {
        panic!("it is not sliced")
    };
    assert_eq!(
        [slicer.border.min_inset, slicer.border.max_inset],
        [Vec2::new(1.0, 2.0), Vec2::new(3.0, 1.0)]
    );
}
