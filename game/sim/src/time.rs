//! Ticks and timers.

/// Ticks in a second.
pub const TICK_RATE: u32 = 60;
/// Seconds in a tick.
pub const TICK: f32 = 1.0 / TICK_RATE as f32;

/// The nearest whole number of ticks.
#[inline]
pub fn ticks(seconds: f32) -> u32 {
    (seconds * TICK_RATE as f32 + 0.5) as u32
}

/// Takes a tick off a timer, and says whether it has run out.
#[inline]
pub fn count_down(seconds: &mut f32) -> bool {
    *seconds = if *seconds < 1.5 * TICK { 0.0 } else { *seconds - TICK };
    *seconds == 0.0
}
