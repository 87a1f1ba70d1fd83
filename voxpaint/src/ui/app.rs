//! The window as a whole: it lays out the panels, and carries out actions and the answers to dialogs.

use std::error::Error;
use std::path::{Path, PathBuf};

use eframe::egui::{self, Key, Panel, Pos2, Ui, ViewportCommand};

use super::actions::{self, Action};
use super::buttons::Buttons;
use super::command::{Command, FileUse, Switch};
use super::console::ConsolePanel;
use super::dialogs::{self, Answer, Dialog, DocumentState, Leave};
use super::file_commands::{FileCommands, FileEvent, Opened, Opening};
use super::flying::Flying;
use super::open_file::OpenFile;
use super::outliner::Outliner;
use super::palette::PalettePanel;
use super::picture::Picture;
use super::shortcut_sheet::ShortcutSheet;
use super::status_bar::StatusBar;
use super::style::{self, SIDE_WIDTH};
use super::timeline::Timeline;
use super::view::View;
use super::workspace::Workspace;
use super::{history, menus, properties, shortcuts, tool_input, toolbar, viewport};
use crate::Editor;
use crate::files::recovery::RecoveryFile;
use crate::files::settings::Settings;
use crate::files::{self, Origin, pictures};
use crate::tools::Tool;

/// The painter's window.
pub struct App {
    /// What the artist works on.
    pub workspace: Workspace,
    /// Whether to ask the desktop for file dialogs, instead of asking for a path ourselves.
    pub native_dialogs: bool,
    context: egui::Context,
    file: OpenFile,
    file_events: Vec<FileEvent>,
    settings: Settings,
    /// The topmost last.
    dialogs: Vec<Dialog>,
    view: View,
    /// There is none without a GPU, as in tests.
    picture: Option<Picture>,
    panels: Panels,
    flying: Flying,
    title: String,
}

#[derive(Default)]
struct Panels {
    palette: PalettePanel,
    outliner: Outliner,
    timeline: Timeline,
    status_bar: StatusBar,
    console: ConsolePanel,
    shortcut_sheet: ShortcutSheet,
}

/// Opens the painter, and returns when it is closed.
pub fn open_window(file: Option<PathBuf>) -> Result<(), Box<dyn Error>> {
    let opening = match file {
        Some(path) if path.exists() => Opening::read(&path)?,
        file => {
            let origin = file.map(|path| Origin { path, hash: None });
            Opening::Model(Box::new(Opened { origin, ..Opened::default() }))
        }
    };
    let viewport = egui::ViewportBuilder::default()
        .with_title("voxpaint")
        .with_app_id("voxpaint")
        .with_inner_size([1280.0, 780.0])
        .with_min_inner_size([860.0, 560.0]);
    let create = |creation: &eframe::CreationContext| {
        let mut app = App::new(&creation.egui_ctx, &voxcade_files::data_dir());
        app.picture = creation.wgpu_render_state.clone().map(Picture::new);
        app.files().open(opening);
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    match eframe::run_native(
        "voxpaint",
        eframe::NativeOptions { viewport, ..Default::default() },
        Box::new(create),
    ) {
        Ok(()) => Ok(()),
        Err(eframe::Error::Wgpu(_)) => Err(voxcade_render::GpuError::NoAdapter.into()),
        Err(_) => Err(NO_DISPLAY.into()),
    }
}

const NO_DISPLAY: &str =
    "there is no display to open a window on; `voxpaint --script FILE.luau -o OUT.vox` works without one";

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}

impl App {
    /// A painter with a new document, that keeps its settings and recovery files in `data_dir`.
    pub fn new(context: &egui::Context, data_dir: &Path) -> Self {
        style::install(context);
        let recovery_folder = data_dir.join("recovery");
        let (settings, settings_problem) = Settings::load(data_dir);
        let (recovery, recovery_problems) = RecoveryFile::find(&recovery_folder);
        let mut dialogs = Vec::new();
        if let Some(recovery) = recovery {
            let file_has_changed = recovery.origin.as_ref().is_some_and(Origin::has_changed);
            dialogs.push(Dialog::Recover { recovery: Box::new(recovery), file_has_changed });
        }
        dialogs.extend(settings_problem.map(|problem| Dialog::Problem(problem.to_string())));
        dialogs.extend(recovery_problems.iter().map(|problem| Dialog::Problem(problem.to_string())));
        Self {
            workspace: Workspace::new(),
            native_dialogs: true,
            context: context.clone(),
            file: OpenFile::new(context, &recovery_folder),
            file_events: Vec::new(),
            settings,
            dialogs,
            view: View::default(),
            picture: None,
            panels: Panels::default(),
            flying: Flying::new(data_dir),
            title: String::new(),
        }
    }

    /// The file that the document belongs to.
    pub fn path(&self) -> Option<&Path> {
        self.file.path()
    }

    /// Whether there is work that is not on disk.
    pub fn is_modified(&self) -> bool {
        self.file.is_modified(&self.workspace)
    }

    /// Where a point of the scene is in the window, unless it is behind the camera.
    pub fn on_screen(&self, point: [f32; 3]) -> Option<Pos2> {
        self.view.on_screen(point)
    }

    /// Lays out one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        self.take_window_events();
        self.take_shortcuts();
        self.take_file_events();
        self.show_panels(ui);
        self.take_file_events();
        egui::CentralPanel::no_frame().show(ui, |ui| {
            let has_dialog = !self.dialogs.is_empty();
            viewport::show(ui, &mut self.workspace, &mut self.view, self.picture.as_mut(), has_dialog);
        });
        self.panels.shortcut_sheet.show(&self.context, &mut self.settings, &mut self.workspace.message);
        let document = DocumentState { name: &self.file.name(), is_modified: self.is_modified() };
        if let Some((dialog, answer)) = dialogs::show(&self.context, &mut self.dialogs, &document) {
            self.answer(dialog, answer);
            self.take_file_events();
        }

        if !ui.input(|input| input.pointer.any_down()) && !self.context.text_edit_focused() {
            self.workspace.finish_live_edit();
        }
        self.flying.follow(&mut self.workspace);
        self.file.back_up(&mut self.workspace);
        self.update_title();
        if std::mem::take(&mut self.workspace.needs_repaint) {
            self.context.request_repaint();
        }
    }

    fn show_panels(&mut self, ui: &mut Ui) {
        let active =
            actions::all().filter(|action| self.is_on(action.command)).map(|action| action.id).collect();
        let mut buttons = Buttons { settings: &self.settings, active, clicked: Vec::new() };
        let workspace = &mut self.workspace;
        let panels = &mut self.panels;
        let mut recent_file = None;
        Panel::top("menus").show(ui, |ui| {
            recent_file = menus::show(ui, &mut buttons);
            ui.separator();
            toolbar::options(ui, workspace, &mut self.view, &mut buttons);
            ui.add_space(3.0);
        });
        Panel::bottom("status").show(ui, |ui| panels.status_bar.show(ui, workspace, self.picture.as_ref()));
        Panel::bottom("timeline").show(ui, |ui| panels.timeline.show(ui, workspace, &mut buttons));
        Panel::left("tools").exact_size(SIDE_WIDTH).resizable(false).show(ui, |ui| {
            egui::ScrollArea::vertical().show(ui, |ui| {
                toolbar::tools(ui, &mut buttons);
                panels.palette.show(ui, workspace);
            });
        });
        Panel::right("parts").exact_size(SIDE_WIDTH).resizable(false).show(ui, |ui| {
            if let Some(picture) = &self.picture
                && self.view.game_preview
            {
                picture.show_game_preview(ui);
            }
            panels.outliner.show(ui, workspace, &mut buttons, &mut self.dialogs);
            properties::show(ui, workspace);
            history::show(ui, workspace);
        });
        let wants_script = panels.console.show(ui, workspace);

        for action in buttons.clicked {
            self.execute(action);
        }
        if let Some(path) = recent_file {
            self.files().leave(Leave::Open(path));
        }
        if wants_script {
            self.files().choose_file(FileUse::Script);
        }
    }

    fn update_title(&mut self) {
        let title = format!("{}{} - voxpaint", self.file.name(), if self.is_modified() { "*" } else { "" });
        if title != self.title {
            self.context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    fn files(&mut self) -> FileCommands<'_> {
        FileCommands {
            workspace: &mut self.workspace,
            file: &mut self.file,
            settings: &mut self.settings,
            dialogs: &mut self.dialogs,
            events: &mut self.file_events,
            native_dialogs: self.native_dialogs,
        }
    }

    /// The close button, dropped files and changes on disk.
    fn take_window_events(&mut self) {
        if self.context.input(|input| input.viewport().close_requested()) && !self.file.is_closing {
            self.workspace.interrupt();
            if self.is_modified() {
                self.context.send_viewport_cmd(ViewportCommand::CancelClose);
                self.files().leave(Leave::Quit);
            }
        }
        let mut dropped = self.context.input(|input| input.raw.dropped_files.clone());
        // What is dropped along with a mesh is its materials and textures, and it finds those itself.
        if dropped.iter().any(|file| files::is_mesh(file.path())) {
            dropped
                .retain(|file| FileUse::Open.extensions().contains(&files::extension(file.path()).as_str()));
        }
        for file in dropped {
            self.files().use_dropped_file(file.path());
            self.take_file_events();
        }
        self.files().follow_disk();
    }

    fn take_file_events(&mut self) {
        for event in std::mem::take(&mut self.file_events) {
            match event {
                FileEvent::DocumentReplaced => {
                    self.panels.outliner = Outliner::default();
                    self.panels.timeline = Timeline::default();
                    if let Some(picture) = &mut self.picture {
                        picture.reset();
                    }
                    self.view.frame(&self.workspace);
                    self.flying.forget_document();
                }
                FileEvent::ModelImported => {
                    self.workspace.is_pinned = false;
                    self.view.frame(&self.workspace);
                }
                FileEvent::Reference(image) => {
                    let width = self.workspace.floor().size()[0] as f32;
                    self.view.reference =
                        self.picture.as_mut().map(|picture| picture.reference(&image, width));
                }
                FileEvent::Script { name, source } => {
                    self.panels.console.is_open = true;
                    self.panels.console.run(&name, &source, &mut self.workspace);
                }
                FileEvent::Quit => self.context.send_viewport_cmd(ViewportCommand::Close),
            }
        }
    }

    fn take_shortcuts(&mut self) {
        if !self.dialogs.is_empty() || egui::Popup::is_any_open(&self.context) {
            return;
        }
        let is_typing = self.context.text_edit_focused();
        for event in self.context.input(|input| input.events.clone()) {
            if let Some((modifiers, key)) = shortcuts::pressed_by(&event, is_typing)
                && self.take_shortcut(modifiers, key, is_typing)
            {
                self.context.input_mut(|input| input.consume_key(modifiers, key));
            }
        }
    }

    /// Says whether the keys meant anything.
    fn take_shortcut(&mut self, modifiers: egui::Modifiers, key: Key, is_typing: bool) -> bool {
        if self.panels.shortcut_sheet.take_key(
            modifiers,
            key,
            &mut self.settings,
            &mut self.workspace.message,
        ) {
            return true;
        }
        if key == Key::Escape && self.workspace.pointer.is_dragging() {
            self.workspace.interrupt();
            return true;
        }
        let Some(action) = shortcuts::bound_to(modifiers, key, &self.settings) else { return false };
        match action.command {
            // Saving in the middle of a stroke keeps the stroke.
            Command::Save => tool_input::end_stroke(&mut self.workspace),
            Command::Quit | Command::Toggle(Switch::Console) => {}
            _ if is_typing => return false,
            _ => {}
        }
        self.execute(action);
        true
    }

    fn switch(&mut self, switch: Switch) -> &mut bool {
        match switch {
            Switch::Playing => &mut self.workspace.is_playing,
            Switch::AllFrames => &mut self.workspace.editor.all_frames,
            Switch::OnionSkin => &mut self.view.onion_skin,
            Switch::Orthographic => &mut self.view.orbit.is_orthographic,
            Switch::Grid => &mut self.view.grid,
            Switch::Edges => &mut self.view.edges,
            Switch::GamePreview => &mut self.view.game_preview,
            Switch::Console => &mut self.panels.console.is_open,
            Switch::ShortcutSheet => &mut self.panels.shortcut_sheet.is_open,
        }
    }

    /// Whether a command's button shows as switched on.
    fn is_on(&mut self, command: Command) -> bool {
        let Workspace { editor, tool, .. } = &self.workspace;
        match command {
            Command::Tool(own) => own == *tool,
            Command::Mode(mode) => editor.mode == mode && tool.has_modes(),
            Command::Mirror(axis) => editor.mirror[axis].is_some(),
            Command::Slice => editor.slice.is_some(),
            Command::Toggle(switch) => *self.switch(switch),
            _ => false,
        }
    }

    fn execute(&mut self, action: &Action) {
        let workspace = &mut self.workspace;
        workspace.interrupt();
        workspace.message.clear();
        workspace.needs_repaint = true;
        match action.command {
            Command::Edit(operation) => workspace.edit(action.label, operation),
            Command::EditAndPin(operation) => {
                workspace.edit(action.label, operation);
                workspace.is_pinned = true;
            }
            Command::Undo => workspace.editor.undo(),
            Command::Redo => workspace.editor.redo(),
            Command::Cut | Command::Copy => {
                let operation =
                    if matches!(action.command, Command::Cut) { Editor::cut } else { Editor::copy };
                workspace.edit(action.label, operation);
                // Without text on the system's clipboard, the window system would swallow Ctrl+V.
                self.context.copy_text(format!("{} voxels", workspace.editor.clipboard.count()));
            }
            Command::Paste => {
                workspace.edit(action.label, Editor::paste_beside);
                if !workspace.editor.document.selection.is_empty() {
                    workspace.take_up(Tool::Move);
                }
            }
            Command::Ramp => self.panels.palette.make_ramp(workspace),
            Command::Scale => self.dialogs.push(Dialog::Scale([2.0; 3])),
            Command::Resize => {
                let size = workspace.editor.canvas().map_or([32; 3], |canvas| canvas.size());
                self.dialogs.push(Dialog::Resize(size));
            }
            Command::Reduce => self.dialogs.push(Dialog::Reduce(16)),

            Command::Tool(tool) => workspace.take_up(tool),
            Command::Mode(mode) => workspace.set_mode(mode),
            Command::Mirror(axis) => {
                workspace.editor.set_mirror(axis, workspace.editor.mirror[axis].is_none())
            }
            Command::StepBrush(step) => workspace.options.size = (workspace.options.size + step).clamp(1, 64),
            Command::StepFrame(step) => workspace.step_frame(step),
            Command::Toggle(switch) => *self.switch(switch) ^= true,

            Command::FrameView => self.view.frame(workspace),
            Command::Slice => workspace.toggle_slice(),
            Command::LookFrom { yaw, pitch } => self.view.orbit.look_from(yaw, pitch),
            Command::LookFromCorner => self.view.orbit.look_from_corner(),

            Command::New => self.files().leave(Leave::New),
            Command::Save => self.files().save(),
            Command::Quit => self.files().leave(Leave::Quit),
            Command::ChooseFile(file_use) => self.files().choose_file(file_use),

            Command::Fly(role) => self.flying.fly(role, workspace, &self.context),
            Command::KeepInHangar => {
                self.flying.keep_in_hangar(self.file.path(), workspace, &mut self.dialogs)
            }
        }
    }

    fn answer(&mut self, dialog: Dialog, answer: Answer) {
        let workspace = &mut self.workspace;
        match (dialog, answer) {
            (_, Answer::Cancel) | (Dialog::Problem(_), _) => {}
            (Dialog::Unsaved(leave), Answer::Yes) => self.files().save_and_leave(leave),
            (Dialog::Unsaved(leave), Answer::Otherwise) => self.files().leave_now(leave),
            (Dialog::Recover { recovery, .. }, Answer::Yes) => self.files().recover(*recovery),
            (Dialog::Recover { recovery, .. }, Answer::Otherwise) => recovery.discard(),
            (Dialog::Changed, Answer::Yes) => self.files().reload(),
            (Dialog::Changed, Answer::Otherwise) => self.file.mark_unsaved(),
            (Dialog::SaveOverChange(path), Answer::Yes) => self.files().save_to(&path),
            (Dialog::SaveOverChange(_), Answer::Otherwise) => self.files().choose_file(FileUse::SaveAs),
            (Dialog::Replace(file_use, path), _) => self.files().use_file(file_use, &path, true),
            (Dialog::Losses(file_use, path, losses), Answer::Yes) => {
                self.files().accept_losses(file_use, &path, losses)
            }
            (Dialog::Losses(..), Answer::Otherwise) => self.files().choose_file(FileUse::SaveAs),
            (Dialog::OpenOrImport(path), Answer::Yes) => self.files().use_file(FileUse::Open, &path, false),
            (Dialog::OpenOrImport(path), Answer::Otherwise) => {
                self.files().use_file(FileUse::ImportModel, &path, false)
            }
            (Dialog::Path(file_use, path), _) => {
                self.files().use_file(file_use, Path::new(path.trim()), false)
            }
            (Dialog::Import(import), _) => {
                workspace.edit("Import a picture", |editor| {
                    pictures::import(editor, &import.name, &import.picture, import.reading, import.colors)
                });
                workspace.is_pinned = true;
                self.view.frame(workspace);
            }
            (Dialog::Voxelize(import), _) => self.files().voxelize(import),
            (Dialog::ShowOnHiddenLayer(path, _), Answer::Yes) => {
                workspace.edit("Show", |editor| editor.set_hidden(&path, false));
            }
            (Dialog::ShowOnHiddenLayer(path, layer), Answer::Otherwise) => {
                workspace.edit("Show a layer", |editor| {
                    editor.show_layer(layer.id);
                    editor.set_hidden(&path, false);
                })
            }
            (Dialog::Scale(factors), _) => workspace.edit("Scale", |editor| editor.scale_selection(factors)),
            (Dialog::Resize(size), _) => workspace.edit("Resize canvas", |editor| editor.resize_canvas(size)),
            (Dialog::Reduce(count), _) => {
                workspace.edit("Reduce colours", |editor| editor.reduce_palette(count.into()))
            }
        }
    }
}
