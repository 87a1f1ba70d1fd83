//! Following a pack as it is baked again.

use std::fs;

use bevy_asset::{Handle, LoadState};
use bevy_sprite::Anchor;
use bevy_voxcade::{Finish, PackAsset, PackSprite, PlayClip, TableAsset};

use crate::game::{Game, volume};
use crate::tables::Item;

fn price(game: &Game, items: &Handle<TableAsset>) -> u32 {
    game.asset(items).rows::<Item>().unwrap()[0].price
}

#[test]
fn a_spawned_model_follows_a_bake_and_plays_on() {
    let mut game = Game::new();
    game.spawn_robot(PlayClip::new("wave"));
    game.edit("voxbake.json", r#""render""#, r#""mesh": "textured", "render""#);
    game.until(|game| {
        let mut finishes = game.app.world_mut().query::<&Finish>();
        finishes.iter(game.app.world()).any(|finish| finish.texture.is_some())
    });
    game.play(100);
    assert_eq!(volume(&game.drawn()), 21.0);
    game.play(200);
    assert_eq!(volume(&game.drawn()), 22.0);
}

#[test]
fn a_spawned_sprite_follows_a_bake() {
    let mut game = Game::new();
    let spark = game.load("#sprite:sprites/spark");
    let entity = game.spawn(PackSprite(spark));
    game.edit("voxbake.json", "[0.5, 1]", "[0.25, 0.5]");
    game.until(|game| *game.component::<Anchor>(entity) == Anchor::CENTER);
}

#[test]
fn a_table_follows_each_bake_and_outlives_a_damaged_pack() {
    let mut game = Game::new();
    let pack = game.load::<PackAsset>("");
    let items = game.asset(&pack).tables["items"].clone();
    game.edit("data/items.csv", "120", "150");
    game.until(|game| price(game, &items) == 150);

    let path = game.path("assets/game.vxpack");
    fs::write(&path, &fs::read(&path).unwrap()[..500]).unwrap();
    game.until(|game| match game.server().load_state(&pack) {
        LoadState::Failed(error) => error.to_string().contains("the pack is truncated: it has 500 bytes"),
        _ => false,
    });
    assert_eq!(price(&game, &items), 150);

    game.edit("data/items.csv", "150", "99");
    game.until(|game| price(game, &items) == 99);
}
