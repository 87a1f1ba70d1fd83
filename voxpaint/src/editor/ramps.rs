//! Ramps: runs of palette entries that lead from one colour to another.

use std::array::from_fn;

use super::oklab::OklabPalette;
use super::refusal::Refusal;
use super::state::Editor;

/// How much darker the shades of a ramp are that the artist has not chosen, from black to white being 1.
const SHADES: [f32; 3] = [0.06, 0.12, 0.18];

/// Both ends are in it, and it runs either way.
pub fn entries_between(first: u8, last: u8) -> Vec<u8> {
    if first <= last { (first..=last).collect() } else { (last..=first).rev().collect() }
}

impl Editor {
    /// Fills the entries between two with an even blend of them.
    pub fn ramp(&mut self, one: u8, other: u8) -> Result<(), Refusal> {
        let first = one.min(other);
        let last = one.max(other);
        if last - first < 2 {
            return Err(Refusal::RampTooShort);
        }
        self.budget.charge(2 * usize::from(last - first))?;
        let from = self.document.scene.colors[usize::from(first)].map(f32::from);
        let to = self.document.scene.colors[usize::from(last)].map(f32::from);
        for color in first + 1..last {
            let share = f32::from(color - first) / f32::from(last - first);
            let rgb = from_fn(|channel| (from[channel] + (to[channel] - from[channel]) * share + 0.5) as u8);
            self.set_rgb(color, rgb);
        }
        Ok(())
    }

    /// The entries from the present colour to `end`, or with none, through the palette's darker shades of it.
    pub fn ramp_to(&self, end: Option<u8>) -> Vec<u8> {
        if let Some(end) = end {
            return entries_between(self.color, end);
        }
        let palette = self.palette();
        let looks = OklabPalette::of(&palette);
        let alike = || (1..=255).filter(|&color| palette[color].finish() == palette[self.color].finish());
        let mut ramp = vec![self.color];
        ramp.extend(SHADES.map(|step| looks.darker(self.color, step, alike())));
        ramp.dedup();
        ramp
    }
}
