//! The functions of `vox`. Their reference page is made from this table.

use std::array::from_fn;

use voxcade_script::Datum;
use voxcade_voxel::{Bounds, Cell, Clip, Face, Rotation};

use super::Arguments;
use crate::tools::{self, shapes};
use crate::{Editor, MaterialSetting, Mode, NodePath, Refusal, SortKey};

/// One function of `vox`.
pub struct Function {
    /// Its name.
    pub name: &'static str,
    /// Its parameters. One that ends in `?` may be left out.
    pub parameters: &'static str,
    /// What it does.
    pub help: &'static str,
    pub(super) run: fn(&mut Editor, &mut Arguments) -> Result<Datum, Refusal>,
}

/// What a function gives back to its script.
trait Returned {
    fn datum(self) -> Datum;
}

impl Returned for () {
    fn datum(self) -> Datum {
        Datum::Nil
    }
}

impl Returned for usize {
    fn datum(self) -> Datum {
        Datum::Number(self as f64)
    }
}

impl Returned for Datum {
    fn datum(self) -> Datum {
        self
    }
}

macro_rules! functions {
    ($editor:ident, $arguments:ident: $($name:literal($parameters:literal) $help:literal => $body:expr;)*) => {
        /// Every function of `vox`.
        pub const FUNCTIONS: &[Function] = &[$(Function {
            name: $name,
            parameters: $parameters,
            help: $help,
            run: |$editor, #[allow(unused_variables)] $arguments| {
                let result = $body;
                Ok(Returned::datum(result))
            },
        }),*];
    };
}

fn draw(editor: &mut Editor, cells: impl IntoIterator<Item = Cell>) -> Result<(), Refusal> {
    editor.stroke(tools::plain(cells))
}

fn thick(arguments: &mut Arguments, path: impl IntoIterator<Item = Cell>) -> Result<Vec<Cell>, Refusal> {
    let (size, shape) = (
        arguments.maybe(Arguments::length)?,
        arguments.maybe(|arguments| arguments.word(&["ball", "cube"]))?,
    );
    Ok(shapes::swept(path, size.unwrap_or(1), shape != Some(1)))
}

fn turn(arguments: &mut Arguments) -> Result<Rotation, Refusal> {
    let (axis, quarters) = (arguments.axis()?, arguments.maybe(Arguments::number)?.unwrap_or(1.0) as i32);
    Ok((0..quarters.rem_euclid(4)).fold(Rotation::IDENTITY, |turn, _| turn * Rotation::quarter_turn(axis)))
}

fn find(editor: &Editor, name: &str) -> Result<NodePath, Refusal> {
    let is_it = |path: &NodePath| {
        editor.document.node(path).is_some_and(|node| node.name() == name) || name.is_empty()
    };
    editor.document.paths().into_iter().find(is_it).ok_or_else(|| format!("nothing is called {name:?}"))
}

fn frame(editor: &Editor, arguments: &mut Arguments) -> Result<u32, Refusal> {
    arguments.within(0.0, f64::from(editor.document.scene.frame_count() - 1)).map(|frame| frame as u32)
}

fn vector(cell: Cell) -> Datum {
    Datum::Vector(cell.map(|c| c as f32))
}

fn map<const N: usize>(fields: [(&str, Datum); N]) -> Datum {
    Datum::Map(fields.into_iter().map(|(key, value)| (key.to_owned(), value)).collect())
}

functions! { editor, arguments:
    "mode"("\"add\" | \"erase\" | \"paint\"") "Chooses what the drawing functions do." => editor.mode = [Mode::Add, Mode::Erase, Mode::Paint][arguments.word(&["add", "erase", "paint"])?];
    "color"("color?") "Chooses the colour, and returns its index." => {
        editor.color = arguments.maybe(|arguments| arguments.color(editor))?.unwrap_or(editor.color);
        usize::from(editor.color)
    };
    "mirror"("axis?, plane?") "Mirrors drawing across a plane, by default the middle of the canvas. With no axis, turns all mirrors off." => match arguments.maybe(Arguments::axis)? {
        None => editor.mirror = [None; 3],
        Some(axis) => match arguments.maybe(Arguments::number)? {
            None => editor.set_mirror(axis, true),
            Some(plane) => editor.mirror[axis] = Some((plane * 2.0).round() as i32),
        },
    };
    "brush"("point, size?, \"ball\" | \"cube\"?") "Draws one dab of the brush." => {
        let cell = arguments.cell()?;
        draw(editor, thick(arguments, [cell])?)?
    };
    "line"("from, to, size?, \"ball\" | \"cube\"?") "Draws a line." => {
        let [from, to] = arguments.corners()?;
        draw(editor, thick(arguments, shapes::line(from, to))?)?
    };
    "box"("corner, corner") "Draws a box. Both corner cells are in it." => draw(editor, arguments.bounds()?.cells())?;
    "sphere"("centre, radius") "Draws a ball that reaches `radius` cells from its middle cell." => {
        let (centre, radius) = (arguments.cell()?, arguments.within(0.0, 127.0)? as i32);
        draw(editor, shapes::dab(centre, 2 * radius + 1, true))?
    };
    "ellipsoid"("corner, corner") "Draws the ellipsoid that fills a box." => draw(editor, shapes::rounded(arguments.bounds()?, [true; 3]))?;
    "cylinder"("corner, corner, axis?") "Draws the cylinder that fills a box, by default upright." => {
        let (bounds, axis) = (arguments.bounds()?, arguments.maybe(Arguments::axis)?.unwrap_or(2));
        draw(editor, shapes::rounded(bounds, from_fn(|other| other != axis)))?
    };
    "extrude"("point, face, distance?, sameColor?") "Extrudes the flat stretch of faces around a voxel's face, such as `\"+z\"`." => {
        let (cell, face, distance) = (arguments.cell()?, arguments.face()?, arguments.maybe(Arguments::length)?.unwrap_or(1));
        tools::extrude_face(editor, cell, face, distance, arguments.maybe(Arguments::flag)?.unwrap_or(true))?
    };
    "fill"("point, sameColor?") "Floods from a cell: through empty cells of the canvas to add, else through voxels." => tools::flood_from(editor, arguments.cell()?, None, arguments.maybe(Arguments::flag)?.unwrap_or(true))?;
    "replace"("index") "Paints or erases every voxel of a colour. In add mode, coats them on top." => tools::replace_color(editor, arguments.index()?, Face::PosZ)?;
    "stamp"("point") "Draws the clipboard standing on a cell." => tools::stamp_at(editor, arguments.cell()?, Face::PosZ)?;
    "set"("point, color") "Sets one cell, whatever the mode and mirrors. Colour 0 empties it." => {
        let voxel = (arguments.cell()?, arguments.color_or_empty(editor)?);
        editor.write(&[voxel], |_, color| color)?
    };
    "get"("point") "Returns a cell's colour index, or 0." => {
        let cell = arguments.cell()?;
        editor.cel().map_or(0, |(cel, placement)| usize::from(cel.cells.get(placement.inverse().cell(cell))))
    };
    "count"("") "Returns how many voxels the part has." => editor.voxels().count();
    "bounds"("") "Returns `{min, max}`, the part's lowest and highest cells as vectors, or nil if it is empty." => {
        Bounds::around(editor.voxels().map(|voxel| voxel.0)).map_or(Datum::Nil, |bounds| map([("min", vector(bounds.min)), ("max", vector(bounds.max))]))
    };
    "voxels"("") "Returns the part's voxels as a list of `{position, color}`." => Datum::List(editor.voxels().map(|(cell, color)| map([("position", vector(cell)), ("color", f64::from(color).into())])).collect());

    "selectBox"("corner, corner") "Adds the voxels in a box to the selection." => {
        let bounds = Bounds::between(arguments.cell()?, arguments.cell()?);
        editor.select(editor.cells_where(|cell, _| bounds.contains(cell)), true)
    };
    "selectColor"("index") "Adds the voxels of a colour to the selection." => {
        let wanted = arguments.index()?;
        editor.select(editor.cells_where(|_, color| color == wanted), true)
    };
    "selectRegion"("point") "Adds the voxels that are joined to one to the selection." => {
        let color = editor.reader();
        editor.select(shapes::flood(arguments.cell()?, &shapes::neighbours(None), |cell| color(cell) != 0), true)
    };
    "invertSelection"("") "Selects what is not selected." => editor.invert_selection();
    "deselect"("") "Selects nothing. The functions below then work on the whole part." => editor.deselect();
    "move"("offset") "Moves the selection." => editor.move_selection(arguments.cell()?)?;
    "rotate"("axis, quarterTurns?") "Turns the selection anticlockwise about its middle." => editor.turn_selection(turn(arguments)?)?;
    "flip"("axis") "Flips the selection." => editor.turn_selection(Rotation::mirror(arguments.axis()?))?;
    "scale"("x, y?, z?") "Scales the selection." => {
        let x = arguments.number()?;
        editor.scale_selection([x, arguments.maybe(Arguments::number)?.unwrap_or(x), arguments.maybe(Arguments::number)?.unwrap_or(x)])?
    };
    "hollow"("") "Removes the selected voxels that cannot be seen." => editor.hollow()?;
    "delete"("") "Removes the selection." => editor.delete_selection()?;
    "copy"("") "Copies the selection." => editor.copy()?;
    "cut"("") "Copies the selection and removes it." => editor.cut()?;
    "paste"("offset?") "Pastes where it was copied from, or that far away, and selects it." => editor.paste(arguments.maybe(Arguments::cell)?.unwrap_or_default())?;
    "resize"("x, y, z") "Resizes the part's canvas." => editor.resize_canvas(arguments.cell()?)?;
    "crop"("") "Shrinks the canvas to the selection, or to the voxels." => editor.crop()?;

    "part"("name") "Turns to a part, group or attachment point. `\"\"` is the whole scene." => editor.choose(find(editor, &arguments.text()?)?);
    "parts"("") "Returns the names of all parts, groups and attachment points." => Datum::List(editor.document.scene.root.descendants().filter(|node| !node.name().is_empty()).map(|node| node.name().into()).collect());
    "addPart"("name") "Adds an empty part and turns to it." => editor.add_part(&arguments.text()?)?;
    "rename"("name") "Renames the part." => {
        let name = arguments.text()?;
        editor.edit_node(|node| node.set_name(&name))
    };
    "group"("name") "Puts the part into a new group and turns to the group." => editor.group_part(&arguments.text()?)?;
    "moveInto"("name") "Moves the part into a group, without moving it in the scene." => editor.reparent(find(editor, &arguments.text()?)?, usize::MAX)?;
    "hide"("hidden") "Hides or shows the part." => editor.set_hidden(&editor.part.clone(), arguments.flag()?);
    "lock"("locked") "Locks or unlocks the part." => {
        let locked = arguments.flag()?;
        editor.edit_node(|node| node.set_locked(locked))
    };
    "duplicatePart"("") "Copies the part and turns to the copy." => editor.duplicate_part()?;
    "mergePart"("") "Merges the part into the one above it." => editor.merge_part()?;
    "deletePart"("") "Removes the part." => editor.delete_part()?;
    "movePart"("offset") "Moves the part, with its pivot." => editor.move_part(arguments.cell()?)?;
    "rotatePart"("axis, quarterTurns?") "Turns the part about its pivot." => editor.turn_part(turn(arguments)?)?;
    "flipPart"("axis") "Mirrors the part about its pivot." => editor.turn_part(Rotation::mirror(arguments.axis()?))?;
    "pivot"("point?") "Sets the part's pivot, and returns it." => {
        arguments.maybe(Arguments::point)?.map(|point| editor.set_pivot(point)).transpose()?;
        Datum::Vector(editor.document.pivot(&editor.part, editor.frame))
    };
    "attach"("name, point") "Adds an attachment point beside the part." => {
        let part = editor.part.clone();
        editor.add_attachment(&arguments.text()?, arguments.point()?)?;
        editor.choose(part)
    };

    "frame"("number?") "Turns to a frame, counted from 0, and returns its number." => {
        editor.frame = arguments.maybe(|arguments| frame(editor, arguments))?.unwrap_or(editor.frame);
        editor.frame as usize
    };
    "frameCount"("") "Returns how many frames there are." => editor.document.scene.frame_count() as usize;
    "addFrame"("") "Adds a copy of the frame after it and turns to the copy." => editor.add_frame()?;
    "deleteFrame"("") "Removes the frame." => editor.delete_frame()?;
    "moveFrame"("number") "Moves the frame to another place." => editor.move_frame(frame(editor, arguments)?)?;
    "allFrames"("on") "Makes drawing, and moving parts, apply to every frame." => editor.all_frames = arguments.flag()?;
    "clip"("name, first, last, fps?, looping?") "Adds or replaces a clip. By default it loops at 10 frames a second." => {
        let (name, first, last) = (arguments.text()?, frame(editor, arguments)?, frame(editor, arguments)?);
        let clip = Clip::new(&name, first, last, arguments.maybe(Arguments::number)?.unwrap_or(10.0), arguments.maybe(Arguments::flag)?.unwrap_or(true));
        editor.set_clips(&editor.document.scene.clips().into_iter().filter(|other| other.name != name).chain([clip]).collect::<Vec<_>>())?
    };

    "palette"("index, \"#rrggbb\"?") "Sets a palette entry's colour, and returns it." => {
        let index = arguments.index()?;
        arguments.maybe(Arguments::rgb)?.inspect(|&rgb| editor.set_rgb(index, rgb));
        let [r, g, b, _] = editor.document.scene.colors[usize::from(index)];
        Datum::Text(format!("#{r:02x}{g:02x}{b:02x}"))
    };
    "material"("index, \"glow\" | \"glass\" | \"metal\" | \"roughness\", amount") "Sets one side of an entry's material, from 0 to 1." => {
        let index = arguments.index()?;
        let settings = [MaterialSetting::Glow, MaterialSetting::Glass, MaterialSetting::Metal, MaterialSetting::Roughness];
        let setting = settings[arguments.word(&["glow", "glass", "metal", "roughness"])?];
        editor.set_material(index, setting, arguments.share()?)
    };
    "ramp"("index, index") "Blends the entries between two." => editor.ramp(arguments.index()?, arguments.index()?)?;
    "sortPalette"("\"hue\" | \"brightness\" | \"use\"") "Sorts the palette and remaps the voxels." => editor.sort_palette([SortKey::Hue, SortKey::Brightness, SortKey::Use][arguments.word(&["hue", "brightness", "use"])?]);
    "reducePalette"("count") "Merges the colours in use down to a number." => editor.reduce_palette(arguments.index()?.into());
}
