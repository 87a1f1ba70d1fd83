//! The language setting.

use super::player::Player;

#[test]
fn the_menus_and_the_hints_follow_the_language_and_it_is_kept() {
    let mut player = Player::at_title();
    player.choose("Settings").choose("Language").sees("Sprache Deutsch").choose("Steuerung");
    player.sees("Bewegen: links LINKS, A");
    Player::at_title().sees("Neues Spiel");
}
