//! What a definition file may hold.

use std::collections::BTreeMap;

use voxcade_defs::{Game, Level, Path, Pattern, Prefab, Record};
use voxcade_pack::Kind;
use voxcade_synth::{Effect, Music};

use crate::tables::TableDeclaration;

/// A definition file. Any `.json` file may hold any of these tables, and the tables of all files merge.
#[derive(Clone, Debug, Record)]
pub struct Definitions {
    /// Recipes for entities.
    pub prefabs: BTreeMap<String, Prefab>,
    /// Timelines of events.
    pub levels: BTreeMap<String, Level>,
    /// Bullet patterns.
    pub patterns: BTreeMap<String, Pattern>,
    /// Paths to follow.
    pub paths: BTreeMap<String, Path>,
    /// Sound effects to synthesise.
    pub sounds: BTreeMap<String, Effect>,
    /// Music to synthesise. A piece is a sound like any other, and shares their names.
    pub music: BTreeMap<String, Music>,
    /// Tables of your own, such as items or dialogue.
    pub tables: BTreeMap<String, TableDeclaration>,
    /// Settings for the whole game.
    pub game: Game,
}

/// Each table whose entries are our own records, and the kind of its entries.
pub const TABLES: [(&str, Kind); 7] = [
    ("prefabs", Kind::Prefab),
    ("levels", Kind::Level),
    ("patterns", Kind::Pattern),
    ("paths", Kind::Path),
    ("sounds", Kind::Sound),
    ("music", Kind::Sound),
    ("game", Kind::Game),
];
