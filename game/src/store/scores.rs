//! High scores.

use voxcade_defs::{Difficulty, Name, Record};

/// The board of whole campaigns. Any other is named after its level.
pub const CAMPAIGN: &str = "";
/// How many scores a board keeps for each difficulty.
const PLACES: usize = 10;

/// Which list of the best a score is on.
#[derive(Clone, Copy, PartialEq)]
pub struct Board<'a> {
    pub game: &'a str,
    /// A level's name, or [`CAMPAIGN`].
    pub level: &'a str,
    pub difficulty: Difficulty,
    pub players: u32,
}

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
    /// How many played. Each number has boards of its own.
    #[field(default = 1)]
    pub players: u32,
    /// What they signed it with.
    pub name: Name,
}

/// `scores.json`.
#[derive(Clone, Debug, Record)]
pub struct Scores {
    /// The scores of all boards.
    pub scores: Vec<Score>,
}

impl Score {
    /// The most characters of a name.
    pub const LONGEST_NAME: usize = 12;

    fn own_board(&self) -> Board<'_> {
        Board { game: &self.game, level: &self.board, difficulty: self.difficulty, players: self.players }
    }

    /// Whether both are the same result of one run.
    pub fn is_same(&self, other: &Self) -> bool {
        self.seed == other.seed && self.points == other.points
    }
}

impl Scores {
    /// One board, the best first.
    pub fn board(&self, board: Board) -> Vec<&Score> {
        let mut scores: Vec<_> = self.scores.iter().filter(|score| score.own_board() == board).collect();
        scores.sort_by_key(|score| std::cmp::Reverse(score.points));
        scores
    }

    /// The game's score that was entered last.
    pub fn latest(&self, game: &str) -> Option<&Score> {
        self.scores.iter().filter(|score| &*score.game == game).max_by_key(|score| score.date)
    }

    /// The name that so many players signed a score of the game with last.
    pub fn latest_name(&self, game: &str, players: u32) -> Name {
        let theirs = self.scores.iter().filter(|score| &*score.game == game && score.players == players);
        let signed = theirs.filter(|score| !score.name.is_empty());
        signed.max_by_key(|score| score.date).map(|score| score.name.clone()).unwrap_or_default()
    }

    /// The entry of a result, if it has a place.
    pub fn entry(&self, result: &Score) -> Option<&Score> {
        self.scores.iter().find(|score| score.own_board() == result.own_board() && score.is_same(result))
    }

    pub fn sign(&mut self, result: &Score, name: &str) {
        for score in &mut self.scores {
            if score.own_board() == result.own_board() && score.is_same(result) {
                score.name = name.into();
            }
        }
    }

    /// Enters a score once, and returns its place from 1 if it has one.
    pub fn add(&mut self, new: &Score) -> Option<usize> {
        let mut board: Vec<_> = self.board(new.own_board()).into_iter().cloned().collect();
        if new.points > 0 && !board.iter().any(|score| score.is_same(new)) {
            board.push(new.clone());
        }
        board.sort_by_key(|score| std::cmp::Reverse(score.points));
        board.truncate(PLACES);
        let index = board.iter().position(|score| score.is_same(new));
        self.scores.retain(|score| score.own_board() != new.own_board());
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
        let points = |level| {
            Vec::from_iter(scores.board(score(level, 0).own_board()).iter().map(|score| score.points))
        };
        assert_eq!((points("one"), points("other")), ((12..=21).rev().collect(), vec![1]));
    }
}
