//! The one table of actions. Menus, buttons, tooltips, shortcuts and the key reference come from it.

use voxcade_voxel::Rotation;

use super::command::Command::{
    self, ChooseFile, Edit, EditAndPin, EditOrPose, Fly, LookFrom, Mirror, Pose, StepBrush, StepFrame, Toggle,
};
use super::command::{FileUse, PoseCommand, Switch};
use super::icons;
use crate::flight::Role;
use crate::operation::Operation;
use crate::tools::{Options, SculptKind, Tool};
use crate::{Boolean, Edge, Editor, Mode, Refusal, SortKey, Transform};

pub struct Action {
    /// Names it in the settings, so it never changes.
    pub id: &'static str,
    pub label: &'static str,
    /// Its usual shortcut.
    pub keys: &'static str,
    pub icon: &'static str,
    pub help: &'static str,
    pub command: Command,
}

const fn action(id: &'static str, label: &'static str, keys: &'static str, command: Command) -> Action {
    Action { id, label, keys, icon: "", help: "", command }
}

impl Action {
    const fn with(self, icon: &'static str, help: &'static str) -> Self {
        Self { icon, help, ..self }
    }

    /// A second shortcut of a command has no row of its own in a menu.
    pub fn is_listed(&self) -> bool {
        self.id != "redoAlso"
    }
}

/// Moves the selection, or with none the part.
fn nudge(editor: &mut Editor, by: [i32; 3]) -> Result<(), Refusal> {
    if editor.document.selection.is_empty() { editor.move_part(by) } else { editor.move_selection(by) }
}

/// Unlike a script's, it never takes an empty selection for the whole part.
fn delete(editor: &mut Editor) -> Result<(), Refusal> {
    if editor.document.selection.is_empty() {
        return Err(Refusal::NothingSelected);
    }
    editor.delete_selection()
}

fn select_all(editor: &mut Editor) -> Result<(), Refusal> {
    editor.select(editor.cells_where(|_, _| true), true);
    Ok(())
}

fn deselect(editor: &mut Editor) -> Result<(), Refusal> {
    editor.deselect();
    Ok(())
}

fn invert_selection(editor: &mut Editor) -> Result<(), Refusal> {
    editor.invert_selection();
    Ok(())
}

fn sort_palette(editor: &mut Editor, key: SortKey) -> Result<(), Refusal> {
    editor.sort_palette(key);
    Ok(())
}

fn sculpt(editor: &Editor, _: &Options) -> Operation {
    let bounds = editor.document.selection.bounds().or_else(|| editor.chosen_bounds());
    let height = bounds.map_or(0, |bounds| bounds.min[2].midpoint(bounds.max[2]));
    Operation::Sculpt { kind: SculptKind::Smooth, times: 1, height, seed: 0 }
}

fn resize(editor: &Editor, _: &Options) -> Operation {
    Operation::Resize(editor.canvas().map_or([32; 3], |canvas| canvas.size()))
}

/// Each menu, as groups of actions with lines between.
#[rustfmt::skip]
pub const MENUS: &[(&str, &[&[Action]])] = &[
    ("File", &[
        &[
            action("new", "New", "Ctrl+N", Command::New),
            action("open", "Open…", "Ctrl+O", ChooseFile(FileUse::Open)),
        ],
        &[
            action("save", "Save", "Ctrl+S", Command::Save),
            action("saveAs", "Save as…", "Ctrl+Shift+S", ChooseFile(FileUse::SaveAs)),
        ],
        &[
            action("import", "Import a picture…", "Ctrl+I", ChooseFile(FileUse::Import)),
            action("importModel", "Import a model…", "", ChooseFile(FileUse::ImportModel)),
            action("browser", "Model browser", "Ctrl+B", Toggle(Switch::Browser)).with(icons::SHELF, "Shows a folder's models, to place one as a part or to stamp with it."),
            action("export", "Export…", "Ctrl+E", Command::Export),
            action("renderPicture", "Render a picture…", "", ChooseFile(FileUse::RenderPicture)),
            action("renderTurntable", "Render a turntable…", "", ChooseFile(FileUse::RenderTurntable)),
        ],
        &[
            action("nextTab", "Next tab", "Ctrl+PageDown", Command::StepTab(1)),
            action("previousTab", "Previous tab", "Ctrl+PageUp", Command::StepTab(-1)),
            action("close", "Close the tab", "Ctrl+W", Command::Close),
            action("quit", "Quit", "Ctrl+Q", Command::Quit),
        ],
    ]),
    ("Edit", &[
        &[
            action("undo", "Undo", "Ctrl+Z", Command::Undo),
            action("redo", "Redo", "Ctrl+Y", Command::Redo),
            action("redoAlso", "Redo", "Ctrl+Shift+Z", Command::Redo),
        ],
        &[
            action("cut", "Cut", "Ctrl+X", Command::Cut),
            action("copy", "Copy", "Ctrl+C", Command::Copy),
            action("paste", "Paste", "Ctrl+V", Command::Paste),
            action("delete", "Delete", "Delete", EditOrPose(delete, PoseCommand::Delete)),
        ],
        &[action("search", "Find a command…", "Ctrl+P", Command::Search).with(icons::SEARCH, "Type a few letters of anything that the painter can do.")],
    ]),
    ("Select", &[
        &[
            action("selectBox", "Select a box", "M", Command::Tool(Tool::SelectBox)).with(icons::SELECT_BOX, "Drag from voxel to voxel. Shift adds, Ctrl removes. Drag a selection to move it."),
            action("selectRectangle", "Select a rectangle", "Shift+M", Command::Tool(Tool::SelectRectangle)).with(icons::SELECT_RECTANGLE, "Drag over the picture. What is behind counts too."),
            action("selectLasso", "Lasso", "Q", Command::Tool(Tool::SelectLasso)).with(icons::LASSO, "Draw around what you want to select. What is behind counts too."),
            action("selectFace", "Select a face", "Shift+F", Command::Tool(Tool::SelectFace)).with(icons::FACE, "Click a face to select the flat stretch around it."),
            action("selectColor", "Select a colour", "Shift+W", Command::Tool(Tool::SelectColor)).with(icons::SELECT_COLOR, "Click a voxel to select all of its colour."),
            action("selectRegion", "Select a region", "W", Command::Tool(Tool::SelectRegion)).with(icons::WAND, "Click a voxel to select those joined to it."),
        ],
        &[
            action("selectAll", "Select all", "Ctrl+A", EditOrPose(select_all, PoseCommand::SelectAll)),
            action("deselect", "Select nothing", "Ctrl+D", EditOrPose(deselect, PoseCommand::Deselect)),
            action("invert", "Invert selection", "Ctrl+Shift+I", Edit(invert_selection)),
            action("grow", "Grow selection", "Ctrl+CloseBracket", Edit(Editor::grow_selection)),
            action("shrink", "Shrink selection", "Ctrl+OpenBracket", Edit(Editor::shrink_selection)),
        ],
        &[
            action("paintSelection", "Paint selection", "Ctrl+F", Edit(Editor::paint_selection)),
            action("mask", "Mask with the selection", "", Toggle(Switch::Mask)).with(icons::MASK, "Tools change only selected voxels, and add only onto them."),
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
            action("nudgeLeft", "Move -X", "Left", EditOrPose(|editor| nudge(editor, [-1, 0, 0]), PoseCommand::Nudge([-1, 0, 0]))),
            action("nudgeRight", "Move +X", "Right", EditOrPose(|editor| nudge(editor, [1, 0, 0]), PoseCommand::Nudge([1, 0, 0]))),
            action("nudgeBack", "Move -Y", "Down", EditOrPose(|editor| nudge(editor, [0, -1, 0]), PoseCommand::Nudge([0, -1, 0]))),
            action("nudgeForward", "Move +Y", "Up", EditOrPose(|editor| nudge(editor, [0, 1, 0]), PoseCommand::Nudge([0, 1, 0]))),
            action("nudgeDown", "Move -Z", "PageDown", EditOrPose(|editor| nudge(editor, [0, 0, -1]), PoseCommand::Nudge([0, 0, -1]))),
            action("nudgeUp", "Move +Z", "PageUp", EditOrPose(|editor| nudge(editor, [0, 0, 1]), PoseCommand::Nudge([0, 0, 1]))),
        ],
        &[
            action("turn", "Turn by any angle…", "", Command::Operation(|_, _| Operation::Turn { axis: 2, degrees: 45.0 })).with("", "Rotates the selection, or the part's voxels."),
            action("scale", "Scale…", "", Command::Operation(|_, _| Operation::Scale([2.0; 3]))),
            action("sculptAll", "Sculpt it all…", "", Command::Operation(sculpt)).with("", "Smooth, inflate, deflate, flatten or roughen the selection, or the part."),
            action("patternAll", "Pattern it all…", "", Command::Operation(|_, options| Operation::Pattern { options: options.pattern, seed: 0 })).with("", "Noise, dither, scatter or shade by occlusion on the selection, or the part."),
            action("hollow", "Hollow", "", Edit(Editor::hollow)),
            action("resize", "Resize canvas…", "", Command::Operation(resize)),
            action("crop", "Crop canvas", "", Edit(Editor::crop)),
        ],
    ]),
    ("Part", &[
        &[
            action("addPart", "Add part", "Ctrl+Shift+N", EditAndPin(|editor| editor.add_part("part"))).with(icons::PLUS, "A part has its own voxels, pivot and frames."),
            action("renamePart", "Rename", "Ctrl+R", Command::Rename),
            action("groupPart", "Group", "Ctrl+G", EditAndPin(|editor| editor.group_part("group"))).with(icons::FOLDER, "Drag parts onto a group to put them in it."),
            action("ungroup", "Ungroup", "Ctrl+Shift+G", EditAndPin(Editor::ungroup)).with("", "Takes everything out of a group, or frees what a part carries."),
            action("parent", "Parent to the last chosen", "Ctrl+Shift+P", Edit(Editor::parent_to_last_chosen)).with("", "The others follow that part from now on. Dropping their rows on its row does the same."),
            action("duplicatePart", "Duplicate part", "Ctrl+J", EditAndPin(Editor::duplicate_part)).with(icons::COPY, ""),
            action("duplicateLinked", "Duplicate linked", "Ctrl+Shift+J", EditAndPin(Editor::duplicate_linked)).with(icons::LINK, "The copy is an instance: drawing on either changes both."),
            action("unlink", "Break the link", "", Edit(Editor::unlink)).with("", "Gives a linked instance voxels of its own."),
            action("combine", "Combine…", "", Command::Operation(|_, _| Operation::Combine(Boolean::Union))).with("", "Boolean union, subtraction or intersection of the chosen parts."),
            action("mergePart", "Merge into the part above", "Ctrl+M", Edit(Editor::merge_part)).with(icons::MERGE, ""),
            action("deletePart", "Delete part", "Shift+Delete", Edit(Editor::delete_part)).with(icons::BIN, ""),
        ],
        &[
            action("transform", "Transform by numbers…", "Ctrl+T", Command::Operation(|_, _| Operation::Transform(Transform::default()))).with("", "Move, rotate and scale the selection, or the chosen parts."),
            action("align", "Align…", "", Command::Operation(|_, _| Operation::Align { axis: 2, edge: Edge::Low })),
            action("turnPartX", "Rotate part about X", "", Edit(|editor| editor.turn_part(Rotation::quarter_turn(0)))),
            action("turnPartY", "Rotate part about Y", "", Edit(|editor| editor.turn_part(Rotation::quarter_turn(1)))),
            action("turnPartZ", "Rotate part about Z", "", Edit(|editor| editor.turn_part(Rotation::quarter_turn(2)))),
            action("mirrorPart", "Mirror part across X", "", Edit(|editor| editor.turn_part(Rotation::mirror(0)))),
            action("centrePivot", "Centre the pivot", "", Edit(|editor| editor.place_pivots([Edge::Middle; 3]))),
            action("placePivots", "Place pivots…", "", Command::Operation(|_, _| Operation::Pivots([Edge::Middle, Edge::Middle, Edge::High]))).with("", "At the top, the bottom or a side of each chosen part."),
        ],
    ]),
    ("Frame", &[
        &[
            action("previousFrame", "Previous frame", "Comma", StepFrame(-1)).with(icons::PREVIOUS, ""),
            action("play", "Play", "Enter", Toggle(Switch::Playing)).with(icons::PLAY, "Plays the chosen clip, or every frame."),
            action("nextFrame", "Next frame", "Period", StepFrame(1)).with(icons::NEXT, ""),
        ],
        &[
            action("addFrame", "Add frame", "Alt+N", Edit(Editor::add_frame)).with(icons::PLUS, "The new frame starts as a copy of this one."),
            action("deleteFrame", "Delete frame", "Alt+Delete", Edit(Editor::delete_frame)).with(icons::BIN, ""),
            action("onionSkin", "Onion skin", "F3", Toggle(Switch::OnionSkin)).with(icons::ONION, "Shows the frame or key before in red, and the one after in blue."),
            action("allFrames", "Edit all frames", "F4", Toggle(Switch::AllFrames)).with(icons::COPY, "Drawing, and moving a part, apply to every frame."),
        ],
        &[
            action("frameEarlier", "Move frame earlier", "Alt+Comma", Edit(|editor| editor.move_frame(editor.frame.saturating_sub(1)))),
            action("frameLater", "Move frame later", "Alt+Period", Edit(|editor| editor.move_frame(editor.frame + 1))),
        ],
    ]),
    ("Palette", &[
        &[
            action("ramp", "Make a ramp", "", Command::Ramp),
            action("sortByHue", "Sort by hue", "", Edit(|editor| sort_palette(editor, SortKey::Hue))),
            action("sortByBrightness", "Sort by brightness", "", Edit(|editor| sort_palette(editor, SortKey::Brightness))),
            action("sortByUse", "Sort by use", "", Edit(|editor| sort_palette(editor, SortKey::Use))),
            action("unusedColors", "Show unused colours", "", Toggle(Switch::UnusedColors)).with("", "Shrinks the swatches that no voxel has."),
            action("reduce", "Reduce colours…", "", Command::Operation(|_, _| Operation::Reduce(16))),
        ],
        &[
            action("loadPalette", "Load a palette…", "", ChooseFile(FileUse::LoadPalette { keep_look: false })),
            action("matchPalette", "Remap to a palette…", "", ChooseFile(FileUse::LoadPalette { keep_look: true })),
            action("savePalette", "Save the palette…", "", ChooseFile(FileUse::SavePalette)),
        ],
    ]),
    ("Tool", &[
        &[
            action("add", "Add", "T", Command::Mode(Mode::Add)).with(icons::PLUS, "Tools fill empty cells."),
            action("erase", "Erase", "R", Command::Mode(Mode::Erase)).with(icons::ERASER, "Tools remove voxels."),
            action("paint", "Paint", "G", Command::Mode(Mode::Paint)).with(icons::DROP, "Tools recolour voxels."),
        ],
        &[
            action("brush", "Brush", "V", Command::Tool(Tool::Brush)).with(icons::BRUSH, "Click or drag to draw. Alt+click picks a colour."),
            action("line", "Line", "L", Command::Tool(Tool::Line)).with(icons::LINE, "Drag from end to end. Shift keeps to one axis."),
            action("box", "Box", "B", Command::Tool(Tool::Box)).with(icons::BOX, "Drag from corner to corner."),
            action("sphere", "Sphere", "S", Command::Tool(Tool::Sphere)).with(icons::SPHERE, "Drag from the middle outwards."),
            action("cylinder", "Cylinder", "C", Command::Tool(Tool::Cylinder)).with(icons::CYLINDER, "Drag from the middle outwards."),
            action("extrude", "Extrude", "F", Command::Tool(Tool::Extrude)).with(icons::EXTRUDE, "Click a face for one layer, or drag for more."),
            action("fill", "Flood fill", "U", Command::Tool(Tool::Fill)).with(icons::BUCKET, "Click joined voxels. To add, click the floor of a hollow."),
            action("replace", "Replace colour", "Shift+U", Command::Tool(Tool::Replace)).with(icons::SWAP, "Click a voxel to change all of its colour in the part."),
            action("stamp", "Stamp", "K", Command::Tool(Tool::Stamp)).with(icons::STAMP, "Click to put down what was copied."),
            action("text", "Text", "Shift+T", Command::Tool(Tool::Text)).with(icons::TEXT, "Type the words above, and click where they go."),
            action("sculpt", "Sculpt", "E", Command::Tool(Tool::Sculpt)).with(icons::SCULPT, "Drag over the model to inflate, smooth, flatten or roughen it. Shift smooths."),
            action("pattern", "Pattern", "N", Command::Tool(Tool::Pattern)).with(icons::PATTERN, "Drag over the model to paint noise, dither, scatter or shade."),
            action("gradient", "Gradient", "Shift+G", Command::Tool(Tool::Gradient)).with(icons::GRADIENT, "Drag from voxel to voxel, to colour the selection or the part along the ramp."),
        ],
        &[
            action("move", "Move", "A", Command::Tool(Tool::Move)).with(icons::MOVE, "Drag the selection, or a whole part, across the face. Shift drags out of it."),
            action("gizmo", "Gizmo", "Shift+A", Command::Tool(Tool::Gizmo)).with(icons::GIZMO, "Drag a handle to move, turn or scale. Click a part to choose it; Shift adds it."),
            action("pose", "Pose", "O", Command::Tool(Tool::Pose)).with(icons::BONE, "Click a part, and drag a handle to pose it at the playhead. X shows the next handles."),
            action("nextHandles", "Next handles", "X", Command::NextHandles).with("", "Move, turn or scale, and for a pose also reach."),
            action("pivot", "Pivot", "P", Command::Tool(Tool::Pivot)).with(icons::PIVOT, "Click to place the chosen part's pivot, or the chosen attachment point."),
            action("attachment", "Attachment point", "Shift+P", Command::Tool(Tool::Attachment)).with(icons::PIN, "Click to add a named point, such as a muzzle or an engine. Mirrors add its twin."),
        ],
    ]),
    ("Stroke", &[
        &[
            action("mirrorX", "Mirror X", "1", Mirror(0)),
            action("mirrorY", "Mirror Y", "2", Mirror(1)),
            action("mirrorZ", "Mirror Z", "3", Mirror(2)),
            action("radial", "Radial symmetry", "4", Command::Radial).with(icons::RADIAL, "Repeats drawing around an axis. Drag its diamond to move it."),
        ],
        &[
            action("allParts", "Across all parts", "", Toggle(Switch::AllParts)).with(icons::PARTS, "Painting, erasing and sculpting go on from one part into the next."),
            action("font", "Font for text…", "", ChooseFile(FileUse::Font)),
            action("smaller", "Smaller brush", "OpenBracket", StepBrush(-1)),
            action("larger", "Larger brush", "CloseBracket", StepBrush(1)),
        ],
    ]),
    ("Rig", &[
        &[
            action("poseMode", "Pose mode", "Shift+O", Command::PoseMode).with(icons::BONE, "Shows the rig's clips in place of the frames, and the model as they pose it."),
            action("previousKey", "Previous key", "Ctrl+Left", Pose(PoseCommand::StepKey { is_forward: false })).with(icons::PREVIOUS, ""),
            action("nextKey", "Next key", "Ctrl+Right", Pose(PoseCommand::StepKey { is_forward: true })).with(icons::NEXT, ""),
        ],
        &[
            action("key", "Set keys", "I", Pose(PoseCommand::Key)).with(icons::KEY, "Keys what is posed and has no key yet, or else the chosen parts as they are."),
            action("autoKey", "Auto-key", "Shift+I", Toggle(Switch::AutoKey)).with(icons::RECORD, "Each change of the pose sets a key at the playhead."),
            action("addEvent", "Add event", "", Pose(PoseCommand::AddEvent)).with(icons::PLUS, "A named moment at the playhead, such as a footstep."),
            action("closeLoop", "Close the loop", "Alt+L", Pose(PoseCommand::CloseLoop)).with("", "Keys the clip's end like its start."),
        ],
        &[
            action("copyPose", "Copy the pose", "Alt+C", Command::CopyPose),
            action("pasteMirrored", "Paste mirrored", "Alt+V", Command::PasteMirrored).with("", "Pastes a pose or keys with left and right swapped."),
            action("mirrorPose", "Mirror the pose", "Alt+M", Pose(PoseCommand::Mirror)),
            action("resetPose", "Reset the pose", "Alt+R", Pose(PoseCommand::Reset)).with("", "Puts the chosen parts back as they rest."),
        ],
        &[
            action("newClip", "New rig clip", "", Pose(PoseCommand::NewClip)).with(icons::PLUS, ""),
            action("duplicateClip", "Duplicate rig clip", "", Pose(PoseCommand::DuplicateClip)).with(icons::COPY, ""),
            action("deleteClip", "Delete rig clip", "", Pose(PoseCommand::DeleteClip)).with(icons::BIN, ""),
        ],
        &[action("bakeRig", "Bake to voxel frames…", "", Command::Operation(|_, _| Operation::BakeRig(12)))],
    ]),
    ("View", &[
        &[
            action("frameSelection", "Frame the selection", "Home", Command::FrameChosen).with(icons::FRAME, "With nothing selected, frames the chosen parts."),
            action("frameAll", "Frame everything", "Shift+Home", Command::FrameAll),
            action("solo", "Solo", "Slash", Command::Solo).with(icons::SOLO, "Shows only the chosen parts."),
            action("render", "Render view", "F12", Toggle(Switch::Render)).with(icons::CAMERA, "Traces the light. Drag to turn the model, and click where it should be sharp."),
            action("unlit", "Unlit", "6", Toggle(Switch::Unlit)).with(icons::SUN, "Shows each colour exactly, with no light or shade."),
            action("orthographic", "Orthographic", "5", Toggle(Switch::Orthographic)).with(icons::BOX, ""),
            action("grid", "Grid", "Ctrl+Quote", Toggle(Switch::Grid)).with(icons::GRID, ""),
            action("slice", "Slice view", "F2", Command::Slice).with(icons::SLICE, "Hides everything above a height, to work inside."),
            action("edges", "Voxel edges", "", Toggle(Switch::Edges)),
            action("preview", "Game preview", "", Toggle(Switch::GamePreview)),
        ],
        &[
            action("viewTop", "From the top", "7", LookFrom { yaw: 0.0, pitch: 90.0 }),
            action("viewFront", "From the front (+Y)", "8", LookFrom { yaw: 180.0, pitch: 0.0 }),
            action("viewRight", "From the right (+X)", "9", LookFrom { yaw: 90.0, pitch: 0.0 }),
            action("viewBottom", "From below", "Ctrl+7", LookFrom { yaw: 0.0, pitch: -90.0 }),
            action("viewBack", "From behind", "Ctrl+8", LookFrom { yaw: 0.0, pitch: 0.0 }),
            action("viewLeft", "From the left", "Ctrl+9", LookFrom { yaw: -90.0, pitch: 0.0 }),
            action("viewHome", "From a corner", "0", Command::LookFromCorner),
        ],
        &[
            action("reference", "Reference picture…", "", ChooseFile(FileUse::Reference)),
            action("console", "Luau console", "F9", Toggle(Switch::Console)),
            action("shortcuts", "Shortcuts", "F1", Toggle(Switch::ShortcutSheet)),
        ],
    ]),
    ("Game", &[
        &[
            action("fly", "Fly it", "F5", Fly(Role::Ship)).with(icons::PLAY, "Starts the game with this model as your ship. Further strokes appear in it."),
            action("flyEnemy", "Fight it as an enemy", "F6", Fly(Role::Enemy)),
            action("flyBoss", "Fight it as a boss", "F7", Fly(Role::Boss)),
        ],
        &[
            action("keepShip", "Keep it in the hangar", "F8", Command::KeepInHangar),
            action("shareShip", "Share it as a ship…", "", ChooseFile(FileUse::ShareShip)),
        ],
    ]),
];

pub fn all() -> impl Iterator<Item = &'static Action> {
    MENUS.iter().flat_map(|(_, groups)| groups.iter().copied().flatten())
}

/// The action that takes up a tool.
pub fn of_tool(tool: Tool) -> Option<&'static Action> {
    all().find(|action| matches!(action.command, Command::Tool(other) if other == tool))
}

pub fn by_id(id: &str) -> Option<&'static Action> {
    all().find(|action| action.id == id)
}
