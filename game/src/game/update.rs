//! Taking a run that was saved under other content into the content that the game has now.

use voxcade_defs::Name;
use voxcade_sim::{Content, Outcome, Setup, World};

use super::Game;
use crate::campaign;
use crate::failure::Failure;
use crate::platform::clock_seed;

/// Whether `new` is another version of the game that `old` is. More ships in the hangar do not make one.
fn is_update(old: &Content, new: &Content) -> bool {
    let has_changed = old.pack_hashes().first() != new.pack_hashes().first() || old.mods() != new.mods();
    // Points that were won with a mod stay off the plain game's boards.
    let drops_mods = !old.mods().is_empty() && new.mods().is_empty();
    has_changed && !drops_mods && old.game.title == new.game.title
}

/// The stage of `new` that a run would start at, if it has that.
fn stage_for(world: &World, new: &Content) -> Option<Name> {
    let level = &world.progress.level;
    match world.progress.outcome {
        Outcome::Cleared => campaign::next_stage(new, level).cloned(),
        Outcome::Running | Outcome::Lost => new.find_level(Some(level)).ok(),
    }
}

impl Game {
    /// Whether the run could go on in newer content.
    pub fn has_update(&self) -> bool {
        let world = self.session.source.world();
        let new = &self.library.content;
        self.has_progress() && is_update(world.content(), new) && stage_for(world, new).is_some()
    }

    /// Starts the run's stage in the game's present content, with what the run brought into it.
    pub fn take_update(&mut self) -> Result<(), Failure> {
        let old = self.session.source.world();
        let content = self.library.content.clone();
        let Some(level) = stage_for(old, &content) else { return Ok(()) };
        let mut setup = Setup { level, seed: clock_seed(), ..old.progress.setup() };
        if old.progress.outcome == Outcome::Cleared {
            setup.carried = old.carry();
        }
        let mut world = World::new(content, &setup)?;
        if old.progress.outcome == Outcome::Lost {
            world = campaign::continued(old, Some(&world))?;
        }
        self.switch_to(world, None);
        Ok(())
    }
}
