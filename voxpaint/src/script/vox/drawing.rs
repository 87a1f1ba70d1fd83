//! Drawing.

use voxcade_script::{CallError, functions};
use voxcade_voxel::{Bounds, Cell, Face, MAX_SIDE};

use crate::document::fits_a_part;
use crate::editor::{Editor, Mode, Radial, volume};
use crate::script::arguments::{
    AnyColor, Axis, BrushShape, ColorOrEmpty, Index, Length, Number, Point, Radius, Side,
};
use crate::tools::shapes::{self, Solid};
use crate::tools::{extrude_face, flood_from, replace_color, stamp_at};

/// Cells of a figure's box that are tried in a step.
const TRIED_CELLS_PER_STEP: usize = 2;
/// The directions that a line steps in, and one for its start. The brush is gone through for each.
const LINE_PASSES: usize = 5;

/// The box with these corner cells, which must be no larger than a part.
fn part_sized_box(from: &Point, to: &Point) -> Result<Bounds, CallError> {
    let bounds = Bounds::between(from.cell(), to.cell());
    if !fits_a_part(bounds) {
        return Err(CallError::Refused(format!("a part is at most {MAX_SIDE} cells a side")));
    }
    Ok(bounds)
}

fn draw_solid(editor: &mut Editor, solid: Solid) -> Result<(), CallError> {
    editor.budget.charge(volume(solid.bounds) / TRIED_CELLS_PER_STEP)?;
    Ok(editor.draw(solid.cells())?)
}

struct Brush {
    size: i32,
    is_round: bool,
}

impl Brush {
    fn new(size: Option<Length>, shape: Option<BrushShape>) -> Self {
        Self { size: size.map_or(1, |Length(size)| size), is_round: shape != Some(BrushShape::Cube) }
    }

    fn at(&self, centre: Cell) -> Solid {
        Solid::brush(centre, self.size, self.is_round)
    }
}

functions!(
    type Context = Editor;

    /// Chooses what the drawing functions do.
    #[luau = "mode"]
    fn mode(editor: &mut Context, mode: Mode) -> Result<(), CallError> {
        editor.mode = mode;
        Ok(())
    }

    /// Chooses the colour, and returns its index.
    #[luau = "color"]
    fn color(editor: &mut Context, color: Option<AnyColor>) -> Result<usize, CallError> {
        if let Some(color) = color {
            editor.color = color.entry(editor)?;
        }
        Ok(editor.color.into())
    }

    /// Mirrors drawing across a plane, by default the middle of the canvas. With no axis, turns all mirrors
    /// off.
    #[luau = "mirror"]
    fn mirror(editor: &mut Context, axis: Option<Axis>, plane: Option<Number>) -> Result<(), CallError> {
        match (axis, plane) {
            (None, None) => editor.mirror = [None; 3],
            (None, Some(_)) => return Err(CallError::refused("a plane needs an axis")),
            (Some(Axis(axis)), None) => editor.set_mirror(axis, true),
            (Some(Axis(axis)), Some(Number(plane))) => {
                editor.mirror[axis] = Some((plane * 2.0).round() as i32)
            }
        }
        Ok(())
    }

    /// Repeats drawing so many times around an axis, by default an upright one through the middle of the
    /// canvas. With no count, stops.
    #[luau = "radial"]
    fn radial(
        editor: &mut Context,
        count: Option<Index>,
        axis: Option<Axis>,
        centre: Option<Point>,
    ) -> Result<(), CallError> {
        let count = count.map_or(1, |Index(count)| count.into());
        if count > Radial::MAX_COUNT {
            return Err(CallError::Refused(format!("there are at most {} copies", Radial::MAX_COUNT)));
        }
        editor.set_radial(axis.map_or(2, |Axis(axis)| axis), count);
        if let (Some(radial), Some(Point(centre))) = (&mut editor.radial, centre) {
            radial.twice_centre = centre.map(|coordinate| (coordinate * 2.0).round() as i32);
        }
        Ok(())
    }

    /// Makes a selection mask drawing, which it does not at first. Adding then fills only cells that touch
    /// a selected voxel.
    #[luau = "mask"]
    fn mask(editor: &mut Context, on: bool) -> Result<(), CallError> {
        editor.is_masked = on;
        Ok(())
    }

    /// Makes painting and erasing go on into the other parts, until the script ends.
    #[luau = "allParts"]
    fn all_parts(editor: &mut Context, on: bool) -> Result<(), CallError> {
        editor.crosses_parts = on;
        Ok(())
    }

    /// Draws one dab of the brush, by default a ball of size 1.
    #[luau = "brush"]
    fn brush(
        editor: &mut Context,
        at: Point,
        size: Option<Length>,
        shape: Option<BrushShape>,
    ) -> Result<(), CallError> {
        draw_solid(editor, Brush::new(size, shape).at(at.cell()))
    }

    /// Draws a line with the brush.
    #[luau = "line"]
    fn line(
        editor: &mut Context,
        from: Point,
        to: Point,
        size: Option<Length>,
        shape: Option<BrushShape>,
    ) -> Result<(), CallError> {
        let span = part_sized_box(&from, &to)?.size();
        let brush = Brush::new(size, shape);
        let length = span.into_iter().max().unwrap_or(1) as usize;
        editor.budget.charge(4 * length + length.min(LINE_PASSES) * volume(brush.at([0; 3]).bounds))?;
        let path = shapes::line(from.cell(), to.cell());
        Ok(editor.draw(shapes::swept(path, brush.size, brush.is_round))?)
    }

    /// Draws a box. Both corner cells are in it.
    #[luau = "box"]
    fn cuboid(editor: &mut Context, from: Point, to: Point) -> Result<(), CallError> {
        Ok(editor.draw(part_sized_box(&from, &to)?.cells())?)
    }

    /// Draws a ball that reaches `radius` cells from its middle cell.
    #[luau = "sphere"]
    fn sphere(editor: &mut Context, centre: Point, radius: Radius) -> Result<(), CallError> {
        draw_solid(editor, Solid::brush(centre.cell(), 2 * radius.0 + 1, true))
    }

    /// Draws the ellipsoid that fills a box.
    #[luau = "ellipsoid"]
    fn ellipsoid(editor: &mut Context, from: Point, to: Point) -> Result<(), CallError> {
        draw_solid(editor, Solid::ellipsoid(part_sized_box(&from, &to)?))
    }

    /// Draws the cylinder that fills a box, by default upright.
    #[luau = "cylinder"]
    fn cylinder(editor: &mut Context, from: Point, to: Point, axis: Option<Axis>) -> Result<(), CallError> {
        let Axis(axis) = axis.unwrap_or(Axis(2));
        draw_solid(editor, Solid::cylinder(part_sized_box(&from, &to)?, axis))
    }

    /// Extrudes the flat stretch of faces around a voxel's face, by default one cell far and only as wide
    /// as its colour.
    #[luau = "extrude"]
    fn extrude(
        editor: &mut Context,
        at: Point,
        face: Side,
        distance: Option<Length>,
        same_color: Option<bool>,
    ) -> Result<(), CallError> {
        let Length(distance) = distance.unwrap_or(Length(1));
        Ok(extrude_face(editor, at.cell(), face.0, distance, same_color.unwrap_or(true))?)
    }

    /// Floods from a cell: through empty cells of the canvas to add, else through voxels, by default of its
    /// colour.
    #[luau = "fill"]
    fn fill(editor: &mut Context, at: Point, same_color: Option<bool>) -> Result<(), CallError> {
        Ok(flood_from(editor, at.cell(), None, same_color.unwrap_or(true), None)?)
    }

    /// Paints or erases every voxel of a colour. In add mode, coats them on top.
    #[luau = "replace"]
    fn replace(editor: &mut Context, index: Index) -> Result<(), CallError> {
        Ok(replace_color(editor, index.0, Face::PosZ, None)?)
    }

    /// Draws the clipboard standing on a cell.
    #[luau = "stamp"]
    fn stamp(editor: &mut Context, at: Point) -> Result<(), CallError> {
        Ok(stamp_at(editor, at.cell(), Face::PosZ)?)
    }

    /// Sets one cell, whatever the mode and mirrors. Colour 0 empties it.
    #[luau = "set"]
    fn set(editor: &mut Context, at: Point, color: ColorOrEmpty) -> Result<(), CallError> {
        let color = match color.0 {
            Some(color) => color.entry(editor)?,
            None => 0,
        };
        Ok(editor.write(&[(at.cell(), color)], |_, color| color)?)
    }
);
