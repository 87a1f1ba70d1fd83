//! The selection, the clipboard and the canvas.

use glam::{IVec3, Vec2, Vec3};
use voxcade_script::{CallError, Rest, functions};
use voxcade_voxel::{Bounds, Cell, Rotation};

use crate::editor::{Editor, Transform};
use crate::script::arguments::{Axis, Factors, Index, Number, Point, Side, turn};
use crate::tools::{flat_stretch, is_in_outline, joined_voxels};

/// The steps to look a voxel up and mark it.
const SELECTED_VOXEL_STEPS: usize = 3;

fn add_to_selection(editor: &mut Editor, cells: Vec<Cell>) -> Result<(), CallError> {
    editor.budget.charge(cells.len() * SELECTED_VOXEL_STEPS)?;
    editor.select(cells, true);
    // A selection can gather the voxels of any number of frames.
    Ok(editor.budget.check_memory(editor.document.selection.bytes())?)
}

functions!(
    type Context = Editor;

    /// Adds the voxels in a box to the selection.
    #[luau = "selectBox"]
    fn select_box(editor: &mut Context, from: Point, to: Point) -> Result<(), CallError> {
        let bounds = Bounds::between(from.cell(), to.cell());
        editor.charge_voxels(1)?;
        add_to_selection(editor, editor.cells_where(|cell, _| bounds.contains(cell)))
    }

    /// Adds the voxels of a colour to the selection.
    #[luau = "selectColor"]
    fn select_color(editor: &mut Context, index: Index) -> Result<(), CallError> {
        editor.charge_voxels(1)?;
        add_to_selection(editor, editor.cells_where(|_, color| color == index.0))
    }

    /// Adds the voxels that are joined to one to the selection.
    #[luau = "selectRegion"]
    fn select_region(editor: &mut Context, at: Point) -> Result<(), CallError> {
        add_to_selection(editor, joined_voxels(editor, at.cell(), false, None)?)
    }

    /// Adds the flat stretch of faces around a voxel's face to the selection, by default whatever its colours.
    #[luau = "selectFace"]
    fn select_face(
        editor: &mut Context,
        at: Point,
        face: Side,
        same_color: Option<bool>,
    ) -> Result<(), CallError> {
        add_to_selection(editor, flat_stretch(editor, at.cell(), face.0, same_color == Some(true))?)
    }

    /// Adds the voxels to the selection whose middles lie within an outline, as seen along an axis.
    #[luau = "selectLasso"]
    fn select_lasso(editor: &mut Context, axis: Axis, corners: Rest<Point>) -> Result<(), CallError> {
        editor.charge_voxels(1 + corners.0.len() / 4)?;
        let seen = |point: Vec3| Vec2::new(point[(axis.0 + 1) % 3], point[(axis.0 + 2) % 3]);
        let outline: Vec<Vec2> = corners.0.iter().map(|corner| seen(corner.0.into())).collect();
        let is_inside = |cell: Cell, _| is_in_outline(seen(IVec3::from(cell).as_vec3() + 0.5), &outline);
        add_to_selection(editor, editor.cells_where(is_inside))
    }

    /// Adds the voxels that touch the selection to it.
    #[luau = "growSelection"]
    fn grow_selection(editor: &mut Context) -> Result<(), CallError> {
        Ok(editor.grow_selection()?)
    }

    /// Takes the voxels that touch an unselected one out of the selection.
    #[luau = "shrinkSelection"]
    fn shrink_selection(editor: &mut Context) -> Result<(), CallError> {
        Ok(editor.shrink_selection()?)
    }

    /// Selects what is not selected.
    #[luau = "invertSelection"]
    fn invert_selection(editor: &mut Context) -> Result<(), CallError> {
        editor.charge_voxels(SELECTED_VOXEL_STEPS)?;
        editor.invert_selection();
        Ok(())
    }

    /// Selects nothing. The functions below then work on the whole part.
    #[luau = "deselect"]
    fn deselect(editor: &mut Context) -> Result<(), CallError> {
        editor.deselect();
        Ok(())
    }

    /// Moves the selection.
    #[luau = "move"]
    fn move_selection(editor: &mut Context, offset: Point) -> Result<(), CallError> {
        Ok(editor.move_selection(offset.cell())?)
    }

    /// Turns the selection anticlockwise about its middle, by default one quarter.
    #[luau = "rotate"]
    fn rotate(editor: &mut Context, axis: Axis, quarter_turns: Option<Number>) -> Result<(), CallError> {
        Ok(editor.turn_selection(turn(axis, quarter_turns))?)
    }

    /// Turns the selection anticlockwise about its middle, by any angle.
    #[luau = "turn"]
    fn turn_freely(editor: &mut Context, axis: Axis, degrees: Number) -> Result<(), CallError> {
        Ok(editor.transform_selection(Transform::turn_about(axis.0, degrees.0))?)
    }

    /// Flips the selection.
    #[luau = "flip"]
    fn flip(editor: &mut Context, axis: Axis) -> Result<(), CallError> {
        Ok(editor.turn_selection(Rotation::mirror(axis.0))?)
    }

    /// Scales the selection. A factor that is left out is the same as `x`.
    #[luau = "scale"]
    fn scale(editor: &mut Context, factors: Factors) -> Result<(), CallError> {
        Ok(editor.scale_selection(factors.0)?)
    }

    /// Removes the selected voxels that cannot be seen.
    #[luau = "hollow"]
    fn hollow(editor: &mut Context) -> Result<(), CallError> {
        Ok(editor.hollow()?)
    }

    /// Removes the selection.
    #[luau = "delete"]
    fn delete(editor: &mut Context) -> Result<(), CallError> {
        Ok(editor.delete_selection()?)
    }

    /// Copies the selection.
    #[luau = "copy"]
    fn copy(editor: &mut Context) -> Result<(), CallError> {
        Ok(editor.copy()?)
    }

    /// Copies the selection and removes it.
    #[luau = "cut"]
    fn cut(editor: &mut Context) -> Result<(), CallError> {
        Ok(editor.cut()?)
    }

    /// Pastes where it was copied from, or that far away, and selects it.
    #[luau = "paste"]
    fn paste(editor: &mut Context, offset: Option<Point>) -> Result<(), CallError> {
        Ok(editor.paste(offset.map_or([0; 3], |offset| offset.cell()))?)
    }

    /// Resizes the part's canvas.
    #[luau = "resize"]
    fn resize(editor: &mut Context, size: Point) -> Result<(), CallError> {
        Ok(editor.resize_canvas(size.cell())?)
    }

    /// Shrinks the canvas to the selection, or to the voxels.
    #[luau = "crop"]
    fn crop(editor: &mut Context) -> Result<(), CallError> {
        Ok(editor.crop()?)
    }
);
