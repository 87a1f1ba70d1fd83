//! High scores.

use voxcade_defs::{Difficulty, Name, Record};

/// The board of whole campaigns. Any other is named after its level.
pub const CAMPAIGN: &str = "";
/// How many scores a board keeps for each difficulty.
const PLACES: usize = 10;

/// One result.
#[derive(Clone, Debug, Record)]
pub struct Score {
    /// The game's title, and a digest of its mods if it had any.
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
        &*self.game == game && &*self.board == board && self.difficulty == difficulty
    }

    /// Whether both are the same result of one run.
    pub fn is_same(&self, other: &Self) -> bool {
        self.seed == other.seed && self.points == other.points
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

    /// The game's score that was entered last.
    pub fn latest(&self, game: &str) -> Option<&Score> {
        self.scores.iter().filter(|score| &*score.game == game).max_by_key(|score| score.date)
    }

    /// Enters a score once, and returns its place from 1 if it has one.
    pub fn add(&mut self, new: &Score) -> Option<usize> {
        let mut board: Vec<_> =
            self.board(&new.game, &new.board, new.difficulty).into_iter().cloned().collect();
        if new.points > 0 && !board.iter().any(|score| score.is_same(new)) {
            board.push(new.clone());
        }
        board.sort_by_key(|score| std::cmp::Reverse(score.points));
        board.truncate(PLACES);
        let index = board.iter().position(|score| score.is_same(new));
        self.scores.retain(|score| !score.is_on(&new.game, &new.board, new.difficulty));
        self.scores.extend(board);
        Some(index? + 1)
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
