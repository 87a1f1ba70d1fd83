//! Files that are dropped on the window.

use std::path::Path;

use voxcade_sim::Content;

use super::App;
use crate::Failure;
use crate::notices::{notice, or_notice};
use crate::packs::{self, Packs};
use crate::store::{self, files};

impl App {
    /// Takes a file that was dropped on the window: a replay, a save, a ship, a game or a mod.
    pub fn take_file(&mut self, path: &Path) {
        let taken = files::read_start(path, 8).and_then(|magic| match &magic[..] {
            b"VXREPLAY" => self.watch(path),
            b"VXSAVE\r\n" => self.thaw(path),
            _ => self.take_pack(path),
        });
        or_notice(taken);
    }

    fn take_pack(&mut self, path: &Path) -> Result<(), Failure> {
        let named = packs::open(path)?;
        let playable = |packs: Packs| {
            let content = packs.load_with_hangar(&self.content)?;
            content.find_level(None).map_err(|cause| Failure::in_file(path, cause)).map(|_| (packs, content))
        };
        match packs::with_ships(&self.content, named.clone()) {
            _ if self.content.pack_hashes().contains(&Content::hash_of(&named.0)) => {
                notice("The game has that pack already.")
            }
            Ok(content) if self.packs.base.is_empty() => {
                let name = store::slug(&path.file_stem().unwrap_or_default().to_string_lossy());
                let hash = Content::hash_of(&named.0);
                files::write(&packs::hangar().join(format!("{name}-{hash:.8}.vxpack")), &named.0.to_vec()?)?;
                notice("The ship is in the hangar.");
                self.content = content;
            }
            _ => {
                let as_mod = Packs { mods: vec![path.to_owned()], ..self.packs.clone() };
                let found = playable(Packs { base: vec![path.to_owned()], mods: Vec::new() })
                    .or_else(|_| playable(as_mod))?;
                // The run is frozen as the game that it is of.
                self.go_to_title()?;
                (self.packs, self.content) = found;
            }
        }
        self.go_to_title()
    }
}
