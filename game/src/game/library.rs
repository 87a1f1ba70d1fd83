//! The content that new games are played from, and the packs that are dropped on the window.

use std::sync::Arc;

use voxcade_defs::Name;
use voxcade_sim::Content;

use crate::failure::Failure;
use crate::notices::notice;
use crate::packs::{self, OpenPack, PackSource, Packs};
use crate::platform::files;
use crate::store::hangar;

pub struct Library {
    pub packs: Packs,
    pub content: Arc<Content>,
}

impl Library {
    pub fn load(packs: Packs) -> Result<Self, Failure> {
        let content = packs.load_with_hangar(&Content::default())?;
        Ok(Self { packs, content })
    }

    pub fn title(&self) -> &str {
        &self.content.game.title
    }

    pub fn first_level(&self) -> Result<Name, Failure> {
        self.content.find_level(None).map_err(Failure::new)
    }

    /// Takes a pack as a ship if it is one, else as a game if it can be played alone, else as a mod.
    /// A pack that is refused changes nothing, and is not kept.
    pub fn add(&mut self, dropped: OpenPack) -> Result<(), Failure> {
        if self.content.pack_hashes().contains(&dropped.hash()) {
            notice("The game has that pack already.");
            return Ok(());
        }
        if self.packs.base.is_empty()
            && let Ok(content) = packs::with_ships(&self.content, &dropped)
        {
            files::write(&hangar::path_for(&dropped.name, &dropped.hash()), &dropped.pack.to_vec()?)?;
            notice("The ship is in the hangar.");
            self.content = content;
            return Ok(());
        }
        let source = vec![PackSource::Dropped(dropped.clone())];
        let as_game = Packs { base: source.clone(), mods: Vec::new() };
        let as_mod = Packs { base: self.packs.base.clone(), mods: source };
        *self = self.playable(as_game, &dropped).or_else(|_| self.playable(as_mod, &dropped))?;
        Ok(())
    }

    fn playable(&self, packs: Packs, dropped: &OpenPack) -> Result<Self, Failure> {
        let content = packs.load_with_hangar(&self.content)?;
        let library = Self { packs, content };
        library.first_level().map_err(|cause| Failure::in_file(&dropped.name, cause))?;
        Ok(library)
    }
}
