//! The keys and the timeline of a replay.

use voxcade_sim::TICK_RATE;

use crate::controls::MenuInput;
use crate::session::Session;

/// Ticks that left and right skip.
const SKIP: usize = 5 * TICK_RATE as usize;
const SLOWEST: f32 = 0.25;
const FASTEST: f32 = 16.0;

pub fn steer(session: &mut Session, input: MenuInput) {
    let Some(position) = session.playback().map(|playback| playback.position()) else { return };
    match input {
        MenuInput::Accept if session.is_at_end_of_replay() => {
            session.is_held = false;
            session.seek(0);
        }
        MenuInput::Accept => session.is_held ^= true,
        MenuInput::Left => session.seek(position.saturating_sub(SKIP)),
        MenuInput::Right => session.seek(position + SKIP),
        MenuInput::Up => session.speed = (session.speed * 2.0).min(FASTEST),
        MenuInput::Down => session.speed = (session.speed / 2.0).max(SLOWEST),
        _ => {}
    }
}

/// A pointer on the timeline, which holds the replay still.
pub struct Scrub {
    was_held: bool,
    /// The share to go to. A seek may run hundreds of ticks, so only the last of a frame is made.
    pub wanted: Option<f32>,
}

impl Scrub {
    pub fn begin(session: &mut Session) -> Self {
        let was_held = session.is_held && !session.is_at_end_of_replay();
        session.is_held = true;
        Self { was_held, wanted: None }
    }

    pub fn follow(&mut self, session: &mut Session) {
        if let Some(share) = self.wanted.take()
            && let Some(playback) = session.playback()
        {
            let position = (playback.replay().ticks() as f32 * share) as usize;
            if position != playback.position() {
                session.seek(position);
            }
        }
    }

    pub fn end(mut self, session: &mut Session) {
        self.follow(session);
        session.is_held = self.was_held;
    }
}
