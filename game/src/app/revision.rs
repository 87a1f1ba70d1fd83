//! A developer's changes to a game that is running.

use std::sync::Arc;

use voxcade_sim::{Content, World};

use super::{App, Source};
use crate::Failure;
use crate::menus::Screen;

impl App {
    /// Goes on with a changed world, with no break in the picture or the sound.
    pub fn revise(&mut self, world: World, checkpoint: Option<World>) {
        world.view(&mut self.session.show.view);
        let ended = self.session.run().map_or(Ok(()), |run| run.switch_to(world, checkpoint));
        self.keep_failure(ended);
        (self.session.fault, self.session.epilogue) = (None, None);
        self.screens.retain(|open| !matches!(open.screen, Screen::Fault(_) | Screen::Outcome(..)));
    }

    /// Takes up other content. If the run cannot go on under it, nothing changes.
    pub fn reload(&mut self, content: Arc<Content>) -> Result<(), Failure> {
        match &mut self.session.source {
            Source::Live(run) => {
                let checkpoint =
                    run.checkpoint.as_ref().map(|world| world.reloaded(content.clone())).transpose()?;
                let world = run.world.reloaded(content.clone())?;
                self.revise(world, checkpoint);
            }
            Source::Attract(world) | Source::Ending(world, ..) => {
                **world = world.reloaded(content.clone())?
            }
            // It is checked against the packs that it was made with.
            Source::Recorded(_) => {}
        }
        self.content = content;
        Ok(())
    }
}
