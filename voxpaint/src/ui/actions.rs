//! The one table of actions. Menus, buttons, tooltips, shortcuts and the key reference come from it.

use voxcade_voxel::Rotation;

use self::Effect::{Ask, Change, Edit, Mirror, Run, Toggle};
use super::dialogs::{Dialog, Leave};
use super::file_commands::Errand;
use super::{App, icons};
use crate::flight::Role;
use crate::tools::Tool;
use crate::{Editor, Mode, SortKey};

#[derive(Clone, Copy)]
pub enum Effect {
    /// Takes up a tool.
    Tool(Tool),
    Mode(Mode),
    /// An undo step, under the action's label.
    Edit(fn(&mut Editor) -> Result<(), String>),
    /// Like `Edit`, for what cannot be refused.
    Change(fn(&mut Editor)),
    /// Flips a switch.
    Toggle(fn(&mut App) -> &mut bool),
    /// Mirrors drawing across an axis, or stops.
    Mirror(usize),
    /// Asks for a file.
    Ask(Errand),
    Run(fn(&mut App)),
}

pub struct Action {
    /// Names it in the settings, so it never changes.
    pub id: &'static str,
    pub label: &'static str,
    /// Its usual shortcut.
    pub keys: &'static str,
    pub icon: &'static str,
    pub help: &'static str,
    pub effect: Effect,
}

const fn action(id: &'static str, label: &'static str, keys: &'static str, effect: Effect) -> Action {
    Action { id, label, keys, icon: "", help: "", effect }
}

impl Action {
    const fn with(self, icon: &'static str, help: &'static str) -> Self {
        Self { icon, help, ..self }
    }
}

/// Moves the selection, or with none the part.
fn nudge(editor: &mut Editor, by: [i32; 3]) -> Result<(), String> {
    if editor.document.selection.is_empty() { editor.move_part(by) } else { editor.move_selection(by) }
}

/// Each menu, as groups of actions with lines between.
#[rustfmt::skip]
pub const MENUS: &[(&str, &[&[Action]])] = &[
    ("File", &[
        &[
            action("new", "New", "Ctrl+N", Run(|app| app.leave(Leave::New))),
            action("open", "Open…", "Ctrl+O", Ask(Errand::Open)),
        ],
        &[
            action("save", "Save", "Ctrl+S", Run(|app| _ = app.save())),
            action("saveAs", "Save as…", "Ctrl+Shift+S", Ask(Errand::SaveAs)),
        ],
        &[
            action("import", "Import a picture…", "Ctrl+I", Ask(Errand::Import)),
            action("export", "Export GLB, OBJ or PNG…", "Ctrl+E", Ask(Errand::Export)),
        ],
        &[action("quit", "Quit", "Ctrl+Q", Run(|app| app.leave(Leave::Quit)))],
    ]),
    ("Edit", &[
        &[
            action("undo", "Undo", "Ctrl+Z", Run(|app| app.editor.undo())),
            action("redo", "Redo", "Ctrl+Y", Run(|app| app.editor.redo())),
            action("redoAlso", "Redo", "Ctrl+Shift+Z", Run(|app| app.editor.redo())),
        ],
        &[
            action("cut", "Cut", "Ctrl+X", Run(|app| app.copy(true))),
            action("copy", "Copy", "Ctrl+C", Run(|app| app.copy(false))),
            action("paste", "Paste", "Ctrl+V", Run(App::paste)),
            action("delete", "Delete", "Delete", Edit(|editor| if editor.document.selection.is_empty() { Err("Nothing is selected.".to_owned()) } else { editor.delete_selection() })),
        ],
        &[
            action("selectAll", "Select all", "Ctrl+A", Change(|editor| editor.select(editor.cells_where(|_, _| true), true))),
            action("deselect", "Select nothing", "Ctrl+D", Change(|editor| editor.deselect())),
            action("invert", "Invert selection", "Ctrl+Shift+I", Change(|editor| editor.invert_selection())),
            action("paintSelection", "Paint selection", "Ctrl+F", Edit(Editor::paint_selection)),
        ],
    ]),
    ("Voxels", &[
        &[
            action("rotateX", "Rotate about X", "Shift+X", Edit(|editor| editor.turn_selection(Rotation::quarter_turn(0)))),
            action("rotateY", "Rotate about Y", "Shift+Y", Edit(|editor| editor.turn_selection(Rotation::quarter_turn(1)))),
            action("rotateZ", "Rotate about Z", "Shift+Z", Edit(|editor| editor.turn_selection(Rotation::quarter_turn(2)))),
            action("flipX", "Flip X", "Alt+X", Edit(|editor| editor.turn_selection(Rotation::mirror(0)))),
            action("flipY", "Flip Y", "Alt+Y", Edit(|editor| editor.turn_selection(Rotation::mirror(1)))),
            action("flipZ", "Flip Z", "Alt+Z", Edit(|editor| editor.turn_selection(Rotation::mirror(2)))),
        ],
        &[
            action("nudgeLeft", "Move -X", "Left", Edit(|editor| nudge(editor, [-1, 0, 0]))),
            action("nudgeRight", "Move +X", "Right", Edit(|editor| nudge(editor, [1, 0, 0]))),
            action("nudgeBack", "Move -Y", "Down", Edit(|editor| nudge(editor, [0, -1, 0]))),
            action("nudgeForward", "Move +Y", "Up", Edit(|editor| nudge(editor, [0, 1, 0]))),
            action("nudgeDown", "Move -Z", "PageDown", Edit(|editor| nudge(editor, [0, 0, -1]))),
            action("nudgeUp", "Move +Z", "PageUp", Edit(|editor| nudge(editor, [0, 0, 1]))),
        ],
        &[
            action("scale", "Scale…", "", Run(|app| app.dialogs.push(Dialog::Scale([2.0; 3])))),
            action("hollow", "Hollow", "", Edit(Editor::hollow)),
            action("resize", "Resize canvas…", "", Run(|app| app.dialogs.push(Dialog::Resize(app.editor.canvas().map_or([32; 3], |canvas| canvas.size()))))),
            action("crop", "Crop canvas", "", Edit(Editor::crop)),
        ],
    ]),
    ("Part", &[
        &[
            action("addPart", "Add part", "Ctrl+Shift+N", Run(|app| app.perform_and_pin("Add part", |editor| editor.add_part("part")))).with(icons::PLUS, "A part has its own voxels, pivot and frames."),
            action("groupPart", "Group", "Ctrl+G", Run(|app| app.perform_and_pin("Group", |editor| editor.group_part("group")))).with(icons::FOLDER, "Drag parts onto a group to put them in it."),
            action("duplicatePart", "Duplicate part", "Ctrl+J", Run(|app| app.perform_and_pin("Duplicate part", Editor::duplicate_part))).with(icons::COPY, ""),
            action("mergePart", "Merge into the part above", "Ctrl+M", Edit(Editor::merge_part)).with(icons::MERGE, ""),
            action("deletePart", "Delete part", "Shift+Delete", Edit(Editor::delete_part)).with(icons::BIN, ""),
        ],
        &[
            action("turnPartX", "Rotate part about X", "", Edit(|editor| editor.turn_part(Rotation::quarter_turn(0)))),
            action("turnPartY", "Rotate part about Y", "", Edit(|editor| editor.turn_part(Rotation::quarter_turn(1)))),
            action("turnPartZ", "Rotate part about Z", "", Edit(|editor| editor.turn_part(Rotation::quarter_turn(2)))),
            action("mirrorPart", "Mirror part across X", "", Edit(|editor| editor.turn_part(Rotation::mirror(0)))),
            action("centrePivot", "Centre the pivot", "", Edit(|editor| {
                let bounds = editor.document.bounds(&editor.part, editor.frame).ok_or("There are no voxels here to centre on.")?;
                editor.set_pivot([0, 1, 2].map(|axis| (bounds.min[axis] + bounds.max[axis] + 1) as f32 / 2.0))
            })),
        ],
    ]),
    ("Frame", &[
        &[
            action("previousFrame", "Previous frame", "Comma", Run(|app| app.step_frame(-1))).with(icons::PREVIOUS, ""),
            action("play", "Play", "Enter", Toggle(|app| &mut app.timeline.is_playing)).with(icons::PLAY, "Plays the chosen clip, or every frame."),
            action("nextFrame", "Next frame", "Period", Run(|app| app.step_frame(1))).with(icons::NEXT, ""),
        ],
        &[
            action("addFrame", "Add frame", "Alt+N", Edit(Editor::add_frame)).with(icons::PLUS, "The new frame starts as a copy of this one."),
            action("deleteFrame", "Delete frame", "Alt+Delete", Edit(Editor::delete_frame)).with(icons::BIN, ""),
            action("onionSkin", "Onion skin", "F3", Toggle(|app| &mut app.view.onion_skin)).with(icons::ONION, "Shows the frame before in red and the one after in blue."),
            action("allFrames", "Edit all frames", "F4", Toggle(|app| &mut app.editor.all_frames)).with(icons::COPY, "Drawing, and moving a part, apply to every frame."),
        ],
        &[
            action("frameEarlier", "Move frame earlier", "Alt+Comma", Edit(|editor| editor.move_frame(editor.frame.saturating_sub(1)))),
            action("frameLater", "Move frame later", "Alt+Period", Edit(|editor| editor.move_frame(editor.frame + 1))),
        ],
    ]),
    ("Palette", &[
        &[
            action("ramp", "Make a ramp", "", Run(App::make_ramp)),
            action("sortByHue", "Sort by hue", "", Change(|editor| editor.sort_palette(SortKey::Hue))),
            action("sortByBrightness", "Sort by brightness", "", Change(|editor| editor.sort_palette(SortKey::Brightness))),
            action("sortByUse", "Sort by use", "", Change(|editor| editor.sort_palette(SortKey::Use))),
            action("reduce", "Reduce colours…", "", Run(|app| app.dialogs.push(Dialog::Reduce(16)))),
        ],
        &[
            action("loadPalette", "Load a palette…", "", Ask(Errand::LoadPalette { keep_look: false })),
            action("matchPalette", "Remap to a palette…", "", Ask(Errand::LoadPalette { keep_look: true })),
            action("savePalette", "Save the palette…", "", Ask(Errand::SavePalette)),
        ],
    ]),
    ("Tool", &[
        &[
            action("add", "Add", "T", Effect::Mode(Mode::Add)).with(icons::PLUS, "Tools fill empty cells."),
            action("erase", "Erase", "R", Effect::Mode(Mode::Erase)).with(icons::ERASER, "Tools remove voxels."),
            action("paint", "Paint", "G", Effect::Mode(Mode::Paint)).with(icons::DROP, "Tools recolour voxels."),
        ],
        &[
            action("brush", "Brush", "V", Effect::Tool(Tool::Brush)).with(icons::BRUSH, "Click or drag to draw. Alt+click picks a colour."),
            action("line", "Line", "L", Effect::Tool(Tool::Line)).with(icons::LINE, "Drag from end to end. Shift keeps to one axis."),
            action("box", "Box", "B", Effect::Tool(Tool::Box)).with(icons::BOX, "Drag from corner to corner."),
            action("sphere", "Sphere", "S", Effect::Tool(Tool::Sphere)).with(icons::SPHERE, "Drag from the middle outwards."),
            action("cylinder", "Cylinder", "C", Effect::Tool(Tool::Cylinder)).with(icons::CYLINDER, "Drag from the middle outwards."),
            action("extrude", "Extrude", "F", Effect::Tool(Tool::Extrude)).with(icons::EXTRUDE, "Click a face for one layer, or drag for more."),
            action("fill", "Flood fill", "U", Effect::Tool(Tool::Fill)).with(icons::BUCKET, "Click joined voxels. To add, click the floor of a hollow."),
            action("replace", "Replace colour", "Shift+U", Effect::Tool(Tool::Replace)).with(icons::SWAP, "Click a voxel to change all of its colour in the part."),
            action("stamp", "Stamp", "K", Effect::Tool(Tool::Stamp)).with(icons::STAMP, "Click to put down what was copied."),
        ],
        &[
            action("selectBox", "Select a box", "M", Effect::Tool(Tool::SelectBox)).with(icons::SELECT_BOX, "Drag from voxel to voxel. Shift adds, Ctrl removes. Drag a selection to move it."),
            action("selectRectangle", "Select a rectangle", "Shift+M", Effect::Tool(Tool::SelectRectangle)).with(icons::SELECT_RECTANGLE, "Drag over the picture. What is behind counts too."),
            action("selectColor", "Select a colour", "Shift+W", Effect::Tool(Tool::SelectColor)).with(icons::SELECT_COLOR, "Click a voxel to select all of its colour."),
            action("selectRegion", "Select a region", "W", Effect::Tool(Tool::SelectRegion)).with(icons::WAND, "Click a voxel to select those joined to it."),
            action("move", "Move", "A", Effect::Tool(Tool::Move)).with(icons::MOVE, "Drag the selection, or a whole part, across the face. Shift drags out of it."),
            action("pivot", "Pivot", "P", Effect::Tool(Tool::Pivot)).with(icons::PIVOT, "Click to place the chosen part's pivot, or the chosen attachment point."),
            action("attachment", "Attachment point", "Shift+P", Effect::Tool(Tool::Attachment)).with(icons::PIN, "Click to add a named point, such as a muzzle or an engine."),
        ],
        &[
            action("mirrorX", "Mirror X", "1", Mirror(0)),
            action("mirrorY", "Mirror Y", "2", Mirror(1)),
            action("mirrorZ", "Mirror Z", "3", Mirror(2)),
            action("smaller", "Smaller brush", "OpenBracket", Run(|app| app.options.size = (app.options.size - 1).max(1))),
            action("larger", "Larger brush", "CloseBracket", Run(|app| app.options.size = (app.options.size + 1).min(64))),
        ],
    ]),
    ("View", &[
        &[
            action("frameSelection", "Frame the selection", "Home", Run(App::frame_view)).with(icons::FRAME, "With nothing selected, frames the whole model."),
            action("orthographic", "Orthographic", "5", Toggle(|app| &mut app.view.orbit.is_orthographic)).with(icons::BOX, ""),
            action("grid", "Grid", "Ctrl+Quote", Toggle(|app| &mut app.view.grid)).with(icons::GRID, ""),
            action("slice", "Slice view", "F2", Run(App::toggle_slice)).with(icons::SLICE, "Hides everything above a height, to work inside."),
            action("edges", "Voxel edges", "", Toggle(|app| &mut app.view.edges)),
            action("preview", "Game preview", "", Toggle(|app| &mut app.view.preview)),
        ],
        &[
            action("viewTop", "From the top", "7", Run(|app| app.view.orbit.look_from(0.0, 90.0))),
            action("viewFront", "From the front (+Y)", "8", Run(|app| app.view.orbit.look_from(180.0, 0.0))),
            action("viewRight", "From the right (+X)", "9", Run(|app| app.view.orbit.look_from(90.0, 0.0))),
            action("viewBottom", "From below", "Ctrl+7", Run(|app| app.view.orbit.look_from(0.0, -90.0))),
            action("viewBack", "From behind", "Ctrl+8", Run(|app| app.view.orbit.look_from(0.0, 0.0))),
            action("viewLeft", "From the left", "Ctrl+9", Run(|app| app.view.orbit.look_from(-90.0, 0.0))),
            action("viewHome", "From a corner", "0", Run(|app| app.view.orbit.look_from_corner())),
        ],
        &[
            action("reference", "Reference picture…", "", Ask(Errand::Reference)),
            action("console", "Luau console", "F9", Toggle(|app| &mut app.console.is_open)),
            action("shortcuts", "Shortcuts", "F1", Toggle(|app| &mut app.keys.is_sheet_open)),
        ],
    ]),
    ("Game", &[
        &[
            action("fly", "Fly it", "F5", Run(|app| app.fly(Role::Ship))).with(icons::PLAY, "Starts the game with this model as your ship. Further strokes appear in it."),
            action("flyEnemy", "Fight it as an enemy", "F6", Run(|app| app.fly(Role::Enemy))),
            action("flyBoss", "Fight it as a boss", "F7", Run(|app| app.fly(Role::Boss))),
        ],
        &[
            action("keepShip", "Keep it in the hangar", "F8", Run(App::keep_in_hangar)),
            action("shareShip", "Share it as a ship…", "", Ask(Errand::ShareShip)),
        ],
    ]),
];

pub fn all() -> impl Iterator<Item = &'static Action> {
    MENUS.iter().flat_map(|(_, groups)| groups.iter().copied().flatten())
}

/// The action that takes up a tool.
pub fn of_tool(tool: Tool) -> Option<&'static Action> {
    all().find(|action| matches!(action.effect, Effect::Tool(other) if other == tool))
}

/// The usual shortcuts, as tables in Markdown.
pub fn shortcut_page() -> String {
    let row = |action: &Action| {
        format!("| {} | {} | {} |\n", action.label, super::keys::spelled(action.keys), action.help)
    };
    let section = |(menu, groups): &(&str, &[&[Action]])| {
        format!(
            "\n## {menu}\n\n| action | keys | notes |\n| --- | --- | --- |\n{}",
            groups.iter().copied().flatten().map(row).collect::<String>()
        )
    };
    MENUS.iter().map(section).collect()
}

impl App {
    pub(super) fn run(&mut self, action: &Action) {
        self.interrupt();
        self.message.clear();
        match action.effect {
            Effect::Tool(tool) => self.take_up(tool),
            Effect::Mode(mode) => self.set_mode(mode),
            Edit(operation) => self.perform(action.label, operation),
            Change(operation) => self.change(action.label, operation),
            Toggle(switch) => *switch(self) ^= true,
            Mirror(axis) => self.editor.set_mirror(axis, self.editor.mirror[axis].is_none()),
            Ask(errand) => self.ask(errand),
            Run(run) => run(self),
        }
        self.context.request_repaint();
    }
}
