//! The keys of a replay.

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

pub fn seek_to_share(session: &mut Session, share: f32) {
    if let Some(ticks) = session.playback().map(|playback| playback.replay().ticks()) {
        session.seek((ticks as f32 * share) as usize);
    }
}
