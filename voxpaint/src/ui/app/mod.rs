//! The window as a whole: what it holds, and what happens in one frame.

mod answers;
mod commands;
mod events;
mod keys;
mod layout;
mod window;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::time::Duration;

use eframe::egui::{self, Pos2, Ui, ViewportCommand};
pub use window::open_window;

use super::browser::Browser;
use super::clipboard::Clipboard;
use super::command_palette::CommandPalette;
use super::console::ConsolePanel;
use super::dialogs::{self, Dialog, DocumentState};
use super::export_options::ExportOptions;
use super::file_commands::{FileCommands, FileEvent};
use super::flying::Flying;
use super::keyboard::Keyboard;
use super::open_file::OpenFile;
use super::operation_panel::OperationPanel;
use super::palette::PalettePanel;
use super::picture::Picture;
use super::render_view::RenderView;
use super::rig::RigPanel;
use super::scene_panel::ScenePanel;
use super::shortcut_sheet::ShortcutSheet;
use super::status_bar::StatusBar;
use super::style;
use super::tabs::Tabs;
use super::tasks::Task;
use super::timeline::Timeline;
use super::view::View;
use super::workspace::Workspace;
use crate::files::Origin;
use crate::files::recovery::RecoveryFile;
use crate::files::settings::Settings;

/// The painter's window.
pub struct App {
    /// What the artist works on, in the tab that is in front.
    pub workspace: Workspace,
    /// Whether to ask the desktop for file dialogs and for its clipboard.
    pub native_dialogs: bool,
    /// How long a frame waits for work on another thread. Quick work then shows no progress bar.
    pub patience: Duration,
    context: egui::Context,
    data_dir: PathBuf,
    settings: Settings,
    file: OpenFile,
    view: View,
    tabs: Tabs,
    file_events: Vec<FileEvent>,
    /// Files that wait for their turn.
    dropped: VecDeque<PathBuf>,
    task: Option<Task>,
    operation: Option<OperationPanel>,
    /// The topmost last.
    dialogs: Vec<Dialog>,
    command_palette: Option<CommandPalette>,
    export: ExportOptions,
    keyboard: Keyboard,
    clipboard: Clipboard,
    /// Whether Paste has asked the desktop for its clipboard.
    awaits_paste: bool,
    /// There is none without a GPU, as in tests.
    picture: Option<Picture>,
    panels: Panels,
    flying: Flying,
    title: String,
}

#[derive(Default)]
struct Panels {
    palette: PalettePanel,
    scene: ScenePanel,
    render: RenderView,
    timeline: Timeline,
    rig: RigPanel,
    status_bar: StatusBar,
    console: ConsolePanel,
    browser: Browser,
    shortcut_sheet: ShortcutSheet,
}

/// A question for each copy that a dead painter left, with the newest on top.
fn recovery_dialogs(folder: &Path) -> Vec<Dialog> {
    let (recoveries, problems) = RecoveryFile::find(folder);
    let mut dialogs = Vec::new();
    for recovery in recoveries {
        let file_has_changed = recovery.origin.as_ref().is_some_and(Origin::has_changed);
        dialogs.push(Dialog::Recover { recovery: Box::new(recovery), file_has_changed });
    }
    dialogs.extend(problems.iter().map(|problem| Dialog::Problem(problem.to_string())));
    dialogs
}

impl App {
    /// A painter with a new document, that keeps its settings and recovery files in `data_dir`.
    pub fn new(context: &egui::Context, data_dir: &Path) -> Self {
        style::install(context);
        let recovery_folder = data_dir.join("recovery");
        let (settings, settings_problem) = Settings::load(data_dir);
        let mut dialogs = recovery_dialogs(&recovery_folder);
        dialogs.extend(settings_problem.map(|problem| Dialog::Problem(problem.to_string())));
        Self {
            workspace: Workspace::new(),
            native_dialogs: true,
            patience: Duration::from_millis(40),
            context: context.clone(),
            data_dir: data_dir.to_owned(),
            settings,
            file: OpenFile::new(context, &recovery_folder),
            view: View::default(),
            tabs: Tabs::default(),
            file_events: Vec::new(),
            dropped: VecDeque::new(),
            task: None,
            operation: None,
            dialogs,
            command_palette: None,
            export: ExportOptions::default(),
            keyboard: Keyboard::default(),
            clipboard: Clipboard::default(),
            awaits_paste: false,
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
        self.catch_up();
        self.show_panels(ui);
        self.catch_up();
        self.show_viewport(ui);
        self.panels.shortcut_sheet.show(&self.context, &mut self.settings, &mut self.workspace.message);
        self.show_command_palette();
        let document = DocumentState { name: &self.file.name(), is_modified: self.is_modified() };
        if let Some((dialog, answer)) = dialogs::show(&self.context, &mut self.dialogs, &document) {
            self.answer(dialog, answer);
            self.catch_up();
        }

        self.view.was_typing = self.context.text_edit_focused();
        if !ui.input(|input| input.pointer.any_down()) && !self.view.was_typing {
            self.workspace.finish_live_edit();
            self.remember_references();
        }
        self.flying.follow(&mut self.workspace);
        self.file.back_up(&mut self.workspace);
        self.update_title();
        if std::mem::take(&mut self.workspace.needs_repaint) {
            self.context.request_repaint();
        }
    }

    fn remember_references(&mut self) {
        if let Some(path) = self.file.path()
            && let Err(problem) = self.view.references.remember(path, &mut self.settings)
        {
            self.workspace.message = problem.to_string();
        }
    }

    fn update_title(&mut self) {
        let title = format!("{} - voxpaint", self.file.title(&self.workspace));
        if title != self.title {
            self.context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    fn files(&mut self) -> FileCommands<'_> {
        FileCommands {
            workspace: &mut self.workspace,
            file: &mut self.file,
            view: &mut self.view,
            tabs: &mut self.tabs,
            settings: &mut self.settings,
            dialogs: &mut self.dialogs,
            task: &mut self.task,
            events: &mut self.file_events,
            export: &self.export,
            native_dialogs: self.native_dialogs,
        }
    }
}
