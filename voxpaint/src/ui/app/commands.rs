//! Carrying out actions.

use eframe::egui::ViewportCommand;

use super::App;
use crate::Editor;
use crate::operation::Operation;
use crate::script::{Generator, Parameters};
use crate::tools::Tool;
use crate::ui::actions::Action;
use crate::ui::command::{Command, PoseCommand, Switch};
use crate::ui::command_palette::CommandPalette;
use crate::ui::dialogs::{Dialog, Leave};
use crate::ui::workspace::Workspace;

const FIRST_RADIAL_COUNT: u32 = 6;

impl App {
    fn switch(&mut self, switch: Switch) -> &mut bool {
        match switch {
            Switch::Playing => &mut self.workspace.is_playing,
            Switch::AllFrames => &mut self.workspace.editor.all_frames,
            Switch::AutoKey => &mut self.workspace.editor.keying.is_automatic,
            Switch::Mask => &mut self.workspace.editor.is_masked,
            Switch::AllParts => &mut self.workspace.editor.crosses_parts,
            Switch::OnionSkin => &mut self.view.onion_skin,
            Switch::Orthographic => &mut self.view.orbit.is_orthographic,
            Switch::Grid => &mut self.view.grid,
            Switch::Edges => &mut self.view.edges,
            Switch::Unlit => &mut self.view.is_unlit,
            Switch::Render => &mut self.view.render.is_on,
            Switch::GamePreview => &mut self.view.game_preview,
            Switch::UnusedColors => &mut self.panels.palette.marks_unused,
            Switch::Console => &mut self.panels.console.is_open,
            Switch::Browser => &mut self.panels.browser.is_open,
            Switch::ShortcutSheet => &mut self.panels.shortcut_sheet.is_open,
        }
    }

    /// Whether a command's button shows as switched on.
    pub(super) fn is_on(&mut self, command: Command) -> bool {
        let Workspace { editor, tool, .. } = &self.workspace;
        match command {
            Command::Tool(own) => own == *tool,
            Command::Mode(mode) => editor.mode == mode && tool.has_modes(),
            Command::Mirror(axis) => editor.mirror[axis].is_some(),
            Command::Radial => editor.radial.is_some(),
            Command::Slice => editor.slice.is_some(),
            Command::PoseMode => editor.playhead.is_some(),
            Command::Solo => !editor.solo.is_empty(),
            Command::Toggle(switch) => *self.switch(switch),
            _ => false,
        }
    }

    pub(super) fn execute(&mut self, action: &Action) {
        if !action.command.is_harmless() {
            if matches!(action.command, Command::Quit) {
                self.cancel_task();
            }
            if self.task.is_some() {
                return;
            }
            // Undo takes back the operation that is being tried, and not the step before it too.
            let is_undone = self.operation.is_some() && matches!(action.command, Command::Undo);
            self.close_operation();
            if is_undone {
                return;
            }
        } else if self.operation.is_none() {
            self.workspace.interrupt();
        }
        self.workspace.tell(String::new());
        self.carry_out(action);
    }

    fn carry_out(&mut self, action: &Action) {
        let workspace = &mut self.workspace;
        match action.command {
            Command::EditOrPose(_, command) if workspace.edits_pose() => workspace.carry_out(command),
            Command::Edit(operation) | Command::EditOrPose(operation, _) => {
                workspace.edit(action.label, operation)
            }
            Command::EditAndPin(operation) => {
                workspace.edit(action.label, operation);
                workspace.is_pinned = true;
            }
            Command::Operation(begin) => {
                let operation = begin(&workspace.editor, &workspace.options);
                self.open_operation(operation);
            }
            Command::Undo => {
                if !workspace.editor.drop_unkeyed() {
                    workspace.editor.undo();
                }
            }
            Command::Redo => workspace.editor.redo(),
            Command::Cut if workspace.edits_pose() => {
                self.clipboard.copy_keys(workspace, false, &self.context);
                workspace.carry_out(PoseCommand::Delete);
            }
            Command::Copy if workspace.edits_pose() => {
                self.clipboard.copy_keys(workspace, false, &self.context)
            }
            Command::Cut => self.copy(action.label, Editor::cut),
            Command::Copy => self.copy(action.label, Editor::copy),
            Command::Paste if self.native_dialogs && !workspace.edits_pose() => {
                self.awaits_paste = true;
                self.context.send_viewport_cmd(ViewportCommand::RequestPaste);
            }
            Command::Paste => self.clipboard.paste(workspace),
            Command::Ramp => workspace.make_ramp(),
            Command::Rename => self.panels.scene.rename(workspace),

            Command::PoseMode => workspace.toggle_pose_mode(),
            Command::Pose(command) => workspace.carry_out(command),
            Command::CopyPose => self.clipboard.copy_keys(workspace, true, &self.context),
            Command::PasteMirrored => workspace.paste_keys(&self.clipboard.keys, true),
            Command::NextHandles => match workspace.tool {
                Tool::Pose => workspace.posing.gizmo.next_kind(true),
                Tool::Gizmo => workspace.gizmo.next_kind(false),
                _ => {}
            },

            Command::Tool(tool) => {
                workspace.take_up(tool);
                self.view.render.is_on = false;
            }
            Command::Mode(mode) => workspace.set_mode(mode),
            Command::Mirror(axis) => {
                workspace.editor.set_mirror(axis, workspace.editor.mirror[axis].is_none())
            }
            Command::Radial => {
                let count = if workspace.editor.radial.is_some() { 1 } else { FIRST_RADIAL_COUNT };
                workspace.editor.set_radial(2, count);
            }
            Command::StepBrush(step) => {
                let is_broad = matches!(workspace.tool, Tool::Sculpt | Tool::Pattern);
                let size =
                    if is_broad { &mut workspace.options.broad_size } else { &mut workspace.options.size };
                *size = (*size + step).clamp(1, 64);
            }
            Command::StepFrame(step) => workspace.step_frame(step),
            Command::Toggle(Switch::Playing) if workspace.is_playing => workspace.stop_playing(),
            Command::Toggle(switch) => *self.switch(switch) ^= true,

            Command::FrameChosen => self.view.frame_chosen(workspace),
            Command::FrameAll => self.view.frame_all(workspace),
            Command::Slice => workspace.toggle_slice(),
            Command::Solo => workspace.toggle_solo(),
            Command::LookFrom { yaw, pitch } => self.view.orbit.look_from(yaw, pitch),
            Command::LookFromCorner => self.view.orbit.look_from_corner(),
            Command::Search => self.command_palette = Some(CommandPalette::new(self.generators())),

            Command::New => self.files().add_tab(),
            Command::Close => self.files().leave(Leave::Close),
            Command::StepTab(step) => {
                let place = (self.tabs.front as i32 + step).rem_euclid(self.tabs.count() as i32);
                self.files().show_tab(place as usize);
            }
            Command::Save => self.files().save(),
            Command::Export => self.dialogs.push(Dialog::Export(self.export.for_model(&workspace.editor))),
            Command::Quit => self.files().leave(Leave::Quit),
            Command::ChooseFile(file_use) => self.files().choose_file(file_use),

            Command::Fly(role) => self.flying.fly(role, workspace, &self.context),
            Command::KeepInHangar => {
                self.flying.keep_in_hangar(self.file.path(), workspace, &mut self.dialogs)
            }
        }
    }

    fn copy(&mut self, label: &str, operation: fn(&mut Editor) -> Result<(), crate::Refusal>) {
        self.workspace.edit(label, operation);
        if self.workspace.message.is_empty() {
            self.clipboard.publish(&mut self.workspace, &self.context);
            self.workspace
                .tell(format!("{} voxels are on the clipboard.", self.workspace.editor.clipboard.count()));
        }
    }

    pub(super) fn generate(&mut self, generator: Generator) {
        self.close_operation();
        let at = self.workspace.middle_of_floor();
        self.open_operation(Operation::Generate { generator, parameters: Parameters::default(), at });
    }
}
