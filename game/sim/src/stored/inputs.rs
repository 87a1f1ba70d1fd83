//! One tick's input as bytes.

use voxcade_defs::MAX_PLAYERS;

use super::chunks::{INPUTS, WIDE_INPUTS};
use crate::input::{Input, MAX_AXES, PlayerInput};

/// How a chunk holds its inputs.
#[derive(Clone, Copy)]
pub enum Layout {
    /// One player, with one axis and eight buttons.
    Narrow,
    /// This many players, each whole.
    Wide(u8),
}

impl Layout {
    /// The smallest that holds all of `inputs`.
    pub fn of(inputs: impl Iterator<Item = Input> + Clone) -> Self {
        let is_narrow = |input: Input| {
            let mut narrowed = Input::default();
            narrowed.players[0].axes[0] = input.players[0].axes[0];
            narrowed.players[0].buttons = input.players[0].buttons & 0xff;
            narrowed == input
        };
        if inputs.clone().all(is_narrow) {
            return Self::Narrow;
        }
        let last_busy =
            |input: Input| input.players.iter().rposition(|player| *player != PlayerInput::default());
        Self::Wide(inputs.filter_map(last_busy).max().unwrap_or(0) as u8 + 1)
    }

    pub fn chunk_kind(self) -> u8 {
        match self {
            Self::Narrow => INPUTS,
            Self::Wide(_) => WIDE_INPUTS,
        }
    }

    /// What a chunk says of its layout, before its inputs.
    pub fn write_head(self, body: &mut Vec<u8>) {
        if let Self::Wide(players) = self {
            body.push(players);
        }
    }

    pub fn read_head(kind: u8, body: &mut &[u8]) -> Option<Self> {
        if kind == INPUTS {
            return Some(Self::Narrow);
        }
        let [players] = take(body)?;
        (usize::from(players) <= MAX_PLAYERS).then_some(Self::Wide(players))
    }

    pub fn write(self, input: Input, body: &mut Vec<u8>) {
        match self {
            Self::Narrow => {
                let player = input.players[0];
                body.extend(player.axes[0].map(i8::cast_unsigned));
                body.push(player.buttons as u8);
            }
            Self::Wide(players) => {
                for player in &input.players[..usize::from(players)] {
                    body.extend(player.axes.as_flattened().iter().map(|amount| amount.cast_unsigned()));
                    body.extend(player.buttons.to_le_bytes());
                }
            }
        }
    }

    pub fn read(self, body: &mut &[u8]) -> Option<Input> {
        let mut input = Input::default();
        match self {
            Self::Narrow => {
                let [x, z, buttons] = take(body)?;
                input.players[0].axes[0] = [x, z].map(u8::cast_signed);
                input.players[0].buttons = buttons.into();
            }
            Self::Wide(players) => {
                for player in &mut input.players[..usize::from(players)] {
                    for axis in 0..MAX_AXES {
                        player.axes[axis] = take(body)?.map(u8::cast_signed);
                    }
                    player.buttons = u32::from_le_bytes(take(body)?);
                }
            }
        }
        Some(input)
    }
}

/// The next bytes, if there are so many.
pub fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    let (first, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some(*first)
}
