//! Tables.

use bevy_voxcade::{PackAsset, TableAsset};
use serde::Deserialize;

use crate::game::Game;

#[derive(Debug, Deserialize, PartialEq)]
pub struct Item {
    pub id: String,
    pub price: u32,
    pub model: Option<String>,
}

#[test]
fn rows_come_as_the_games_own_type_and_name_the_packs_models() {
    let mut game = Game::new();
    let handle = game.load::<PackAsset>("");
    let pack = game.asset(&handle);
    let items: Vec<Item> = game.asset(&pack.tables["items"]).rows().unwrap();
    assert_eq!(items[0], Item { id: "sword".to_owned(), price: 120, model: None });
    assert!(pack.models.contains_key(items[1].model.as_ref().unwrap()));
}

#[test]
fn a_row_is_found_by_its_key_and_a_type_that_does_not_fit_is_an_error() {
    let mut game = Game::new();
    let handle = game.load::<TableAsset>("#table:items");
    let items = game.asset(&handle);
    assert_eq!(items.table().unwrap().row("butler").unwrap().get("price").unwrap().as_i64(), Some(900));
    assert!(
        items.rows::<u32>().unwrap_err().to_string().starts_with("the rows of the table `items` do not fit")
    );
}
