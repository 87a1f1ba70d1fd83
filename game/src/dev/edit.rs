//! A developer's change to the world in play.

use std::fmt::Display;

use voxcade_sim::{Fault, InterpolatedView, World};

use crate::failure::Failure;
use crate::game::Game;
use crate::notices::or_notice;

/// Changes a copy of the run's world, and goes on with that unless the change fails.
pub fn edit_world<T, E: Display>(
    game: &mut Game,
    change: impl FnOnce(&mut World) -> Result<T, E>,
) -> Result<T, Failure> {
    let run = game.session.run().ok_or_else(|| Failure::new("only a run in play can be changed"))?;
    let mut world = run.world.clone();
    let result = change(&mut world).map_err(Failure::new)?;
    game.replace_world(world, run.checkpoint.clone());
    Ok(result)
}

pub fn edit_world_or_notice<T, E: Display>(
    game: &mut Game,
    change: impl FnOnce(&mut World) -> Result<T, E>,
) -> Option<T> {
    or_notice(edit_world(game, change))
}

/// Goes to another moment, and leaves this one's sparks behind.
pub fn jump_to(game: &mut Game, moment: impl FnOnce(&World) -> Result<World, Fault>) {
    edit_world_or_notice(game, |world| -> Result<(), Fault> {
        *world = moment(world)?;
        Ok(())
    });
    game.session.view = InterpolatedView::new(game.session.world());
}
