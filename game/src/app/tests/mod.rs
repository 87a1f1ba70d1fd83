//! The game as a player meets it, with no display. Each test has files of its own, in memory, and two
//! players in one test are two windows on one data folder.

mod coop;
mod fingers;
mod languages;
mod menus;
mod own_game;
mod phone;
mod phone_layout;
mod player;
mod progress;
mod records;
mod updates;
