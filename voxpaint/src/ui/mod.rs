//! The window. [`App`] holds its state, and each panel is a file.

mod actions;
mod camera;
mod console;
mod dialogs;
mod disk;
mod file_commands;
mod flying;
mod icons;
mod keys;
mod menus;
mod outliner;
mod palette;
mod picker;
mod picture;
mod pointer;
mod timeline;
mod toolbar;
mod viewport;

use std::path::{Path, PathBuf};

pub use actions::shortcut_page;
use eframe::egui::{self, Color32, Panel, Ui, ViewportCommand};
use voxcade_files::printable;

use crate::files::recovery::{Keeper, Orphan};
use crate::files::settings::Settings;
use crate::tools::{Options, Tool};
use crate::{Document, Editor, Refusal, files};

const ACCENT: Color32 = Color32::from_rgb(64, 190, 200);
const WARNING: Color32 = Color32::from_rgb(255, 186, 92);
/// The two side panels are equally wide, which keeps the viewport in the middle of the window.
const SIDE_WIDTH: f32 = 252.0;

/// The painter's window.
pub struct App {
    /// The document and its history.
    pub editor: Editor,
    /// The tool in hand.
    pub tool: Tool,
    /// The tools' settings.
    pub options: Options,
    /// The last thing that there was to say.
    pub message: String,
    /// The file that the document belongs to.
    pub path: Option<PathBuf>,
    /// Whether to ask the desktop for file dialogs, instead of asking for a path ourselves.
    pub native_dialogs: bool,
    context: egui::Context,
    data_dir: PathBuf,
    settings: Settings,
    flying: Option<flying::State>,
    /// The history's version that is on disk, if any is.
    saved: Option<u64>,
    /// The version that the keeper was last given.
    kept: Option<u64>,
    keeper: Keeper,
    watcher: disk::Watcher,
    dialogs: Vec<dialogs::Dialog>,
    /// The label of a change that a slider or a picker is still making.
    pending: Option<&'static str>,
    view: viewport::View,
    picture: Option<picture::Picture>,
    pointer: pointer::State,
    timeline: timeline::State,
    palette: palette::State,
    outliner: outliner::State,
    console: console::State,
    keys: keys::State,
    title: String,
    is_closing: bool,
}

/// Opens the painter, and returns when it is closed.
pub fn open_window(file: Option<PathBuf>) -> Result<(), String> {
    let opened = file.as_deref().filter(|path| path.exists()).map(files::open).transpose()?;
    let viewport = egui::ViewportBuilder::default()
        .with_title("voxpaint")
        .with_app_id("voxpaint")
        .with_inner_size([1280.0, 780.0])
        .with_min_inner_size([860.0, 560.0]);
    let create = |creation: &eframe::CreationContext| {
        let mut app = App::new(&creation.egui_ctx, &voxcade_files::data_dir());
        app.picture = creation.wgpu_render_state.clone().map(picture::Picture::new);
        let (document, warnings) = opened.unwrap_or_default();
        app.adopt(document, file, &warnings);
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    eframe::run_native("voxpaint", eframe::NativeOptions { viewport, ..Default::default() }, Box::new(create)).map_err(|error| match error {
        eframe::Error::Wgpu(_) => voxcade_render::GpuError::NoAdapter.to_string(),
        _ => "there is no display to open a window on; `voxpaint --script FILE.luau -o OUT.vox` works without one".to_owned(),
    })
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}

impl App {
    /// A painter with a new document, that keeps its settings and recovery files in `data_dir`.
    pub fn new(context: &egui::Context, data_dir: &Path) -> Self {
        set_style(context);
        let ((settings, notice), (orphan, problems)) =
            (Settings::load(data_dir), Orphan::find(&data_dir.join("recovery")));
        let notices = notice.into_iter().chain(problems).map(dialogs::Dialog::Problem);
        let (view, pointer, timeline, palette, outliner, console, keys) = Default::default();
        Self {
            editor: Editor::new(Document::default()),
            tool: Tool::Brush,
            options: Options::default(),
            message: String::new(),
            path: None,
            native_dialogs: true,
            context: context.clone(),
            data_dir: data_dir.to_owned(),
            settings,
            flying: None,
            saved: Some(0),
            kept: None,
            keeper: Keeper::start(&data_dir.join("recovery")),
            watcher: disk::Watcher::start(context.clone()),
            dialogs: orphan
                .map(|orphan| dialogs::Dialog::Recover(Box::new(orphan)))
                .into_iter()
                .chain(notices)
                .collect(),
            pending: None,
            picture: None,
            title: String::new(),
            is_closing: false,
            view,
            pointer,
            timeline,
            palette,
            outliner,
            console,
            keys,
        }
    }

    /// Lays out one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        self.take_window_events();
        self.take_shortcuts();
        Panel::top("menus").show(ui, |ui| {
            self.menus(ui);
            ui.separator();
            self.tool_options(ui);
            ui.add_space(3.0);
        });
        Panel::bottom("status").show(ui, |ui| self.status_bar(ui));
        Panel::bottom("timeline").show(ui, |ui| self.timeline(ui));
        Panel::left("tools").exact_size(SIDE_WIDTH).resizable(false).show(ui, |ui| {
            egui::ScrollArea::vertical().show(ui, |ui| {
                self.toolbar(ui);
                self.palette_panel(ui);
            });
        });
        Panel::right("parts").exact_size(SIDE_WIDTH).resizable(false).show(ui, |ui| self.parts_panel(ui));
        self.console.has_shown &= self.console.is_open;
        if self.console.is_open {
            Panel::bottom("console")
                .default_size(150.0)
                .resizable(true)
                .show(ui, |ui| self.console_panel(ui));
        }
        egui::CentralPanel::no_frame().show(ui, |ui| self.viewport(ui));
        self.shortcut_sheet();
        self.show_dialog();
        if !ui.input(|input| input.pointer.any_down()) && !self.context.text_edit_focused() {
            self.settle();
        }
        self.follow_flight();
        self.keep_safe();
    }

    /// Ends whatever is in progress: a slider's change is kept, and a stroke or a preview is dropped.
    fn interrupt(&mut self) {
        self.settle();
        self.pointer.cancel();
        self.editor.revert();
    }

    fn settle(&mut self) {
        if let Some(label) = self.pending.take() {
            self.editor.commit(label);
        }
    }

    /// Runs an operation as one undo step, and shows why if it is refused.
    fn perform(&mut self, label: &str, operation: impl FnOnce(&mut Editor) -> Result<(), Refusal>) {
        self.interrupt();
        let result = self.editor.perform(label, operation);
        self.report(result);
    }

    /// Like `perform`, for what cannot be refused.
    fn change(&mut self, label: &str, operation: impl FnOnce(&mut Editor)) {
        self.perform(label, |editor| {
            operation(editor);
            Ok(())
        });
    }

    /// Adds to a change that becomes one undo step when the pointer lets go.
    fn adjust(&mut self, label: &'static str, operation: impl FnOnce(&mut Editor) -> Result<(), Refusal>) {
        if self.pending != Some(label) {
            self.interrupt();
        }
        self.pending = Some(label);
        let result = operation(&mut self.editor);
        if result.is_err() {
            self.editor.revert();
        }
        self.report(result);
    }

    /// Like `adjust`, for what cannot be refused.
    fn tweak(&mut self, label: &'static str, operation: impl FnOnce(&mut Editor)) {
        self.adjust(label, |editor| {
            operation(editor);
            Ok(())
        });
    }

    fn report(&mut self, result: Result<(), Refusal>) {
        self.message = result.err().or(self.editor.notice.take().map(str::to_owned)).unwrap_or_default();
        self.context.request_repaint();
    }

    /// Whether there is work that is not on disk.
    pub fn is_modified(&self) -> bool {
        self.saved != Some(self.editor.history().version())
    }

    fn file_name(&self) -> String {
        self.path
            .as_deref()
            .and_then(Path::file_name)
            .map_or("untitled".to_owned(), |name| printable(&name.to_string_lossy()))
    }

    /// Hands unsaved work to the keeper, and keeps the title true.
    fn keep_safe(&mut self) {
        let unsaved = (self.is_modified() && !self.is_closing).then(|| self.editor.history().version());
        // A long stroke counts as work before it ends.
        if self.pointer.is_dragging() {
            self.keeper.update(Some((self.editor.document.clone(), self.path.clone())));
            self.kept = Some(u64::MAX);
        } else if std::mem::replace(&mut self.kept, unsaved) != unsaved {
            self.keeper.update(unsaved.map(|_| (self.editor.committed().clone(), self.path.clone())));
        }
        self.message = self.keeper.problem().unwrap_or(std::mem::take(&mut self.message));
        let title = format!("{}{} - voxpaint", self.file_name(), if self.is_modified() { "*" } else { "" });
        if std::mem::replace(&mut self.title, title) != self.title {
            self.context.send_viewport_cmd(ViewportCommand::Title(self.title.clone()));
        }
    }
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(7.0);
    ui.label(egui::RichText::new(text.to_uppercase()).size(10.5).color(Color32::from_gray(140)));
}

/// Gives a field with no label of its own a name, for screen readers and tests.
fn named(field: egui::Response, name: &str) -> egui::Response {
    field.ctx.accesskit_node_builder(field.id, |node| node.set_label(name));
    field
}

fn set_style(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill) =
            (Color32::from_rgb(30, 32, 38), Color32::from_rgb(36, 39, 46));
        (visuals.selection.bg_fill, visuals.selection.stroke.color) =
            (Color32::from_rgb(24, 96, 106), Color32::WHITE);
        (visuals.widgets.inactive.weak_bg_fill, visuals.widgets.inactive.bg_fill) =
            (Color32::from_rgb(47, 51, 60), Color32::from_rgb(56, 60, 71));
        visuals.widgets.inactive.fg_stroke.color = Color32::from_gray(210);
        visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(185);
        visuals.slider_trailing_fill = true;
        style.spacing.item_spacing = egui::vec2(5.0, 4.0);
        style.interaction.selectable_labels = false;
    });
}
