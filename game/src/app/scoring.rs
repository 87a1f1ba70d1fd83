//! The results of a level, and their place among the high scores.

use voxcade_sim::{Outcome, World};

use super::App;
use crate::menus::{self, Screen};
use crate::store::{self, CAMPAIGN, Score};

impl App {
    /// Returns its place on the board.
    pub(super) fn enter_score(&mut self, world: &World, board: &str, remark: &str) -> Option<usize> {
        self.session.run().filter(|run| run.is_played())?;
        let (progress, content) = (&world.progress, world.content());
        let score = Score {
            game: content.game.title.clone(),
            board: board.into(),
            difficulty: progress.difficulty,
            points: if board == CAMPAIGN { progress.score } else { progress.level_score() },
            ship: content.ship(&progress.ship).map(|info| info.ship.title).unwrap_or_default(),
            remark: remark.into(),
            seed: progress.seed,
            date: store::now(),
        };
        let mut place = None;
        self.scores.update(|scores| place = scores.add(&score));
        place
    }

    /// The board that a run's score is headed for.
    pub(super) fn board_of(world: &World) -> &str {
        if menus::leads_on(world) { CAMPAIGN } else { &world.progress.level }
    }

    pub(super) fn show_results(&mut self) {
        let world = self.own_world();
        let (level, sounds) = (&world.progress.level, &world.content().game.menu_sounds);
        let (board, remark, sound) = if world.progress.outcome == Outcome::Cleared {
            (&**level, world.rank().map_or("", |rank| &**rank), &sounds.results)
        } else {
            let board = Self::board_of(&world);
            (
                board,
                if board == CAMPAIGN { menus::level_title(level, world.level()) } else { "" },
                &sounds.game_over,
            )
        };
        let place = self.enter_score(&world, board, remark);
        self.play_sound(sound);
        self.open(Screen::Outcome(Box::new(world), place));
    }
}
