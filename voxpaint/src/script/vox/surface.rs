//! Sculpting and patterns. They work on the selection, or with none on the whole part.

use voxcade_script::{CallError, functions};

use crate::editor::{Editor, Pattern, Sculpt, entries_between};
use crate::script::arguments::{Index, Number, Point, Share, Side};

fn seed_of(seed: Option<Number>) -> i32 {
    seed.map_or(0, |Number(seed)| seed as i32)
}

fn amount_of(Share(byte): Share) -> f32 {
    f32::from(byte) / 255.0
}

functions!(
    type Context = Editor;

    /// Rounds edges off and fills creases, once. Rods and walls that are one cell thick stay.
    #[luau = "smooth"]
    fn smooth(editor: &mut Context) -> Result<(), CallError> {
        Ok(editor.sculpt_selection(Sculpt::Smooth)?)
    }

    /// Adds a layer, in the colours beneath it.
    #[luau = "inflate"]
    fn inflate(editor: &mut Context) -> Result<(), CallError> {
        Ok(editor.sculpt_selection(Sculpt::Inflate)?)
    }

    /// Takes a layer off.
    #[luau = "deflate"]
    fn deflate(editor: &mut Context) -> Result<(), CallError> {
        Ok(editor.sculpt_selection(Sculpt::Deflate)?)
    }

    /// Cuts down and builds up to the plane of a cell's face.
    #[luau = "flatten"]
    fn flatten(editor: &mut Context, at: Point, face: Side) -> Result<(), CallError> {
        Ok(editor.sculpt_selection(Sculpt::Flatten { cell: at.cell(), face: face.0 })?)
    }

    /// Makes bumps and dents.
    #[luau = "roughen"]
    fn roughen(editor: &mut Context, seed: Option<Number>) -> Result<(), CallError> {
        Ok(editor.sculpt_selection(Sculpt::Roughen { seed: seed_of(seed) })?)
    }

    /// Colours from one cell to another with the palette entries from `first` to `last`.
    #[luau = "gradient"]
    fn gradient(
        editor: &mut Context,
        from: Point,
        to: Point,
        first: Index,
        last: Index,
        dithered: Option<bool>,
    ) -> Result<(), CallError> {
        let gradient =
            Pattern::Gradient { from: from.cell(), to: to.cell(), is_dithered: dithered == Some(true) };
        Ok(editor.pattern_selection(gradient, &entries_between(first.0, last.0))?)
    }

    /// Paints a share of the voxels in an even pattern. At 0.5 that is a checkerboard.
    #[luau = "dither"]
    fn dither(editor: &mut Context, amount: Share) -> Result<(), CallError> {
        Ok(editor.pattern_selection(Pattern::Dither { amount: amount_of(amount) }, &[editor.color])?)
    }

    /// Colours in patches of the entries from `first` to `last`, by default 3 cells wide.
    #[luau = "noise"]
    fn noise(
        editor: &mut Context,
        first: Index,
        last: Index,
        size: Option<Number>,
        seed: Option<Number>,
    ) -> Result<(), CallError> {
        let size = size.map_or(3.0, |Number(size)| size.max(0.01));
        let noise = Pattern::Noise { size, seed: seed_of(seed) };
        Ok(editor.pattern_selection(noise, &entries_between(first.0, last.0))?)
    }

    /// Paints or erases a random share of the surface. In add mode, it puts voxels on top of that.
    #[luau = "scatter"]
    fn scatter(editor: &mut Context, amount: Share, seed: Option<Number>) -> Result<(), CallError> {
        let scatter = Pattern::Scatter { amount: amount_of(amount), seed: seed_of(seed), mode: editor.mode };
        Ok(editor.pattern_selection(scatter, &[editor.color])?)
    }

    /// Colours the surface with the entries from `open`, at its edges, to `buried`, in its creases.
    #[luau = "shade"]
    fn shade(editor: &mut Context, open: Index, buried: Index) -> Result<(), CallError> {
        Ok(editor.pattern_selection(Pattern::Shade, &entries_between(open.0, buried.0))?)
    }
);
