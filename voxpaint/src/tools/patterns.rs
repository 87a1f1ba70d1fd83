//! The pattern brush and the gradient.

use super::brush::broad_stroke;
use super::drag::Drag;
use super::options::Options;
use crate::editor::{Editor, Mode, Pattern, Refusal};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PatternKind {
    Noise,
    Dither,
    Scatter,
    Shade,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PatternOptions {
    pub kind: PatternKind,
    /// The share of voxels that are dithered, and that get a speck.
    pub dither: f32,
    pub scatter: f32,
    /// Whether specks stand on the surface, as grass does.
    pub is_raised: bool,
    /// The width of a patch of noise.
    pub grain: f32,
    /// Whether a gradient's colours run into each other.
    pub is_dithered: bool,
}

impl Default for PatternOptions {
    fn default() -> Self {
        Self {
            kind: PatternKind::Noise,
            dither: 0.5,
            scatter: 0.15,
            is_raised: false,
            grain: 3.0,
            is_dithered: true,
        }
    }
}

impl PatternOptions {
    pub fn pattern(self, seed: i32) -> Pattern {
        let mode = if self.is_raised { Mode::Add } else { Mode::Paint };
        match self.kind {
            PatternKind::Noise => Pattern::Noise { size: self.grain, seed },
            PatternKind::Dither => Pattern::Dither { amount: self.dither },
            PatternKind::Scatter => Pattern::Scatter { amount: self.scatter, seed, mode },
            PatternKind::Shade => Pattern::Shade,
        }
    }
}

pub fn pattern(editor: &mut Editor, options: &Options, drag: &Drag) -> Result<(), Refusal> {
    // Strokes of noise join up, and each stroke of specks adds new ones.
    let seed = if options.pattern.kind == PatternKind::Noise { 0 } else { editor.history().done() as i32 };
    let ramp = editor.ramp_to(options.ramp_end);
    editor.pattern_cells(options.pattern.pattern(seed), &ramp, &broad_stroke(options, drag))
}

pub fn gradient(editor: &mut Editor, options: &Options, drag: &Drag) -> Result<(), Refusal> {
    let Some([from, to]) = drag.ends(Mode::Paint).filter(|[from, to]| from != to) else { return Ok(()) };
    let gradient = Pattern::Gradient { from, to, is_dithered: options.pattern.is_dithered };
    editor.pattern_selection(gradient, &editor.ramp_to(options.ramp_end))
}
