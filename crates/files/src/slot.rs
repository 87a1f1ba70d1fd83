//! The stretch of the `voxcade` program that holds its built-in game.
//!
//! `voxbake ship` finds it in a copy of the program, wipes it, and leaves the name of another game there.
//! So a game is shipped with no compiler.
//!
//! It is a mark, the lengths of the name, the game and the flight pack as u64, and then the game, the flight
//! pack and the name. The game thus starts at a multiple of 16.

use std::ops::Range;

const MARK: &[u8; 40] = b"\0Voxcade keeps its built-in game here\0\0\x01";
const HEAD_SIZE: usize = MARK.len() + 3 * 8;

/// What a program has built in: either a game, or the name of the one that lies beside it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Slot<'a> {
    pub game: &'a [u8],
    /// The mod that the painter's test flights are made from.
    pub flight: &'a [u8],
    /// Of a shipped game's program and its data folder.
    pub name: &'a str,
}

/// The file name of a shipped game's pack, which lies beside its program.
pub const SHIPPED_PACK: &str = "game.vxpack";
/// The same, of its icon.
pub const SHIPPED_ICON: &str = "icon.png";

impl<'a> Slot<'a> {
    pub fn to_vec(self) -> Vec<u8> {
        let mut bytes = MARK.to_vec();
        for length in [self.name.len(), self.game.len(), self.flight.len()] {
            bytes.extend((length as u64).to_le_bytes());
        }
        [&bytes, self.game, self.flight, self.name.as_bytes()].concat()
    }

    /// The slot that `bytes` start with. It does not look at the mark, so a program that calls this holds no
    /// second one.
    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        let (head, rest) = bytes.split_at_checked(HEAD_SIZE)?;
        let (lengths, _) = head[MARK.len()..].as_chunks();
        let length = |index: usize| usize::try_from(u64::from_le_bytes(lengths[index])).ok();
        let (game, rest) = rest.split_at_checked(length(1)?)?;
        let (flight, rest) = rest.split_at_checked(length(2)?)?;
        let name = str::from_utf8(rest.get(..length(0)?)?).ok()?;
        Some(Self { game, flight, name })
    }

    /// Where in a program the slot with its game is. It is aligned there as it is in memory.
    pub fn find(program: &[u8]) -> Option<Range<usize>> {
        let mut marks = (0..program.len()).step_by(16).filter(|&start| program[start..].starts_with(MARK));
        marks.find_map(|start| {
            let slot = Slot::read(&program[start..]).filter(|slot| slot.game.starts_with(b"VXPACK"))?;
            Some(start..start + HEAD_SIZE + slot.game.len() + slot.flight.len() + slot.name.len())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slot_is_found_among_other_bytes_and_a_bare_mark_is_passed_over() {
        let slot = Slot { game: b"VXPACK and more", flight: b"flight", name: "" };
        let program = [&MARK[..], &[0xff; 40], &slot.to_vec(), b"the rest"].concat();
        let found = Slot::find(&program).unwrap();
        assert_eq!(found, 80..program.len() - 8);
        assert_eq!(Slot::read(&program[found]), Some(slot));
        assert_eq!(Slot::find(&program[..program.len() - 9]), None);
    }
}
