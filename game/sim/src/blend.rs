//! How far an entity's `Blend` has come. It follows from the state alone, so it is right at once in a world
//! that was restored.

use voxcade_defs::components::Blend;

use crate::time::TICK;

/// A blend that comes in within this many seconds, and goes again, is a flash.
const FLASH: f32 = 0.5;

/// From 0 to 1. Without a blend it is 1.
pub fn weight(blend: Option<&Blend>) -> f32 {
    let Some(blend) = blend else { return 1.0 };
    let seconds = blend.age as f32 * TICK;
    let gone = blend.hold.map_or(0.0, |hold| eased(seconds - blend.fade_in - hold, blend.fade_out));
    eased(seconds, blend.fade_in) - gone
}

pub fn is_flash(blend: Option<&Blend>) -> bool {
    blend.is_some_and(|blend| blend.hold.is_some() && blend.fade_in < FLASH)
}

/// The share of a change that is done after `seconds` of its `duration`.
fn eased(seconds: f32, duration: f32) -> f32 {
    if seconds >= duration {
        return 1.0;
    }
    let share = (seconds / duration).max(0.0);
    share * share * (3.0 - 2.0 * share)
}
