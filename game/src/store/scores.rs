//! High scores.

use voxcade_defs::{Difficulty, Name, Record};

/// The board of whole campaigns. Any other is named after its level.
pub const CAMPAIGN: &str = "";
/// How many scores a board keeps for each difficulty.
const PLACES: usize = 10;

/// One result.
#[derive(Clone, Debug, Record)]
pub struct Score {
    /// The game's title.
    pub game: Name,
    /// The level that it was won in, or none for a campaign.
    pub board: Name,
    /// The difficulty.
    pub difficulty: Difficulty,
    /// The points.
    pub points: u64,
    /// The ship's title.
    pub ship: Name,
    /// The rank of a cleared level, or how far a campaign came.
    pub remark: Name,
    /// The run's seed, which tells it from others.
    pub seed: u64,
    /// Seconds since 1970.
    pub date: u64,
}

/// `scores.json`.
#[derive(Clone, Debug, Record)]
pub struct Scores {
    /// The scores of all boards.
    pub scores: Vec<Score>,
}

impl Score {
    fn is_on(&self, game: &str, board: &str, difficulty: Difficulty) -> bool {
        (&*self.game, &*self.board, self.difficulty) == (game, board, difficulty)
    }
}

impl Scores {
    /// One board, the best first.
    pub fn board(&self, game: &str, board: &str, difficulty: Difficulty) -> Vec<&Score> {
        let mut scores: Vec<_> =
            self.scores.iter().filter(|score| score.is_on(game, board, difficulty)).collect();
        scores.sort_by_key(|score| std::cmp::Reverse(score.points));
        scores
    }

    /// Enters a score once, and returns its place from 1 if it has one.
    pub fn add(&mut self, new: &Score) -> Option<usize> {
        let is_same = |score: &Score| (score.seed, score.points) == (new.seed, new.points);
        let board = |all: &Self| {
            Vec::from_iter(all.board(&new.game, &new.board, new.difficulty).into_iter().cloned())
        };
        if new.points > 0 && !board(self).iter().any(is_same) {
            self.scores.push(new.clone());
        }
        let mut best = board(self);
        best.truncate(PLACES);
        let place = best.iter().position(is_same).map(|index| index + 1);
        self.scores.retain(|score| !score.is_on(&new.game, &new.board, new.difficulty));
        self.scores.extend(best);
        place
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_keeps_its_ten_best_once_each_and_leaves_other_boards_alone() {
        let score =
            |board: &str, points| Score { board: board.into(), points, seed: points, ..Score::default() };
        let mut scores = Scores::default();
        assert_eq!(scores.add(&score("other", 1)), Some(1));
        (10..=21).for_each(|points| assert_eq!(scores.add(&score("one", points)), Some(1)));
        assert_eq!([20, 5].map(|points| scores.add(&score("one", points))), [Some(2), None]);
        let points = |board| {
            Vec::from_iter(scores.board("", board, Difficulty::Normal).iter().map(|score| score.points))
        };
        assert_eq!((points("one"), points("other")), ((12..=21).rev().collect(), vec![1]));
    }
}
