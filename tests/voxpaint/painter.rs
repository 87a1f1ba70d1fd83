//! The painter's window without a screen, worked by pointer and key events.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use eframe::egui::{DroppedFile, Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::kittest::{AccessKitNode, Queryable};
use egui_kittest::{Harness, Node};
use voxcade_harness::Sandbox;
use voxcade_voxel::CellMap;
use voxpaint::ui::App;

use crate::documents::{made, shown};

pub struct Painter {
    pub ui: Harness<'static, Option<App>>,
    pub sandbox: Sandbox,
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl Painter {
    /// Starts with the settings and recovery files that `sandbox` has.
    pub fn start(sandbox: Sandbox) -> Self {
        let data = sandbox.data_dir();
        let ui = Harness::builder()
            .with_size([1280.0, 780.0])
            .with_step_dt(0.04)
            .with_max_steps(60)
            .build_ui_state(
                move |ui, app: &mut Option<App>| {
                    let app = app.get_or_insert_with(|| {
                        let mut app = App::new(ui.ctx(), &data);
                        app.native_dialogs = false;
                        app.patience = Duration::MAX;
                        app
                    });
                    app.show(ui);
                },
                None,
            );
        Self { ui, sandbox }
    }

    /// Starts on what a script makes, seen from the top.
    pub fn with(script: &str) -> Self {
        let mut painter = Self::start(Sandbox::default());
        let editor = &mut painter.app_mut().workspace.editor;
        let mut scripted = made(script);
        scripted.is_masked = editor.is_masked;
        scripted.crosses_parts = editor.crosses_parts;
        *editor = scripted;
        painter.keys("7");
        painter
    }

    /// Ends without a question, as a crash does, and starts again.
    pub fn restart(self) -> Self {
        drop(self.ui);
        Self::start(self.sandbox)
    }

    pub fn app(&self) -> &App {
        self.ui.state().as_ref().unwrap()
    }

    pub fn app_mut(&mut self) -> &mut App {
        self.ui.state_mut().as_mut().unwrap()
    }

    /// The committed voxels of the present frame.
    pub fn cells(&self) -> CellMap {
        shown(self.app().workspace.editor.committed(), self.app().workspace.editor.frame)
    }

    pub fn steps(&self) -> Vec<&str> {
        self.app().workspace.editor.history().labels().collect()
    }

    pub fn send(&mut self, event: Event) {
        self.ui.event(event);
        self.ui.run_steps(3);
    }

    pub fn drop_file(&mut self, path: PathBuf) {
        self.drop_files([path]);
    }

    pub fn drop_files(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        for path in paths {
            self.ui.input_mut().dropped_files.push(Arc::new(Dropped(path)));
        }
        self.ui.run_steps(3);
    }

    /// Clicks and moves on, all within one slow frame.
    pub fn click_and_leave(&mut self, pos: Pos2, then: Pos2) {
        let button = |pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.ui.input_mut().events.extend([
            Event::PointerMoved(pos),
            button(true),
            button(false),
            Event::PointerMoved(then),
        ]);
        self.ui.run_steps(3);
    }

    pub fn hold(&mut self, modifiers: Modifiers) {
        self.send(Event::ModifiersChanged(modifiers));
    }

    /// Presses shortcuts such as `Ctrl+Z`, with spaces between.
    pub fn keys(&mut self, shortcuts: &str) {
        for text in shortcuts.split(' ') {
            let [command, shift, alt] = ["Ctrl+", "Shift+", "Alt+"].map(|name| text.contains(name));
            let key = Key::from_name(text.rsplit('+').next().unwrap()).unwrap();
            self.ui.key_press_modifiers(Modifiers { command, shift, alt, ..Modifiers::NONE }, key);
            self.ui.run_steps(3);
        }
    }

    /// Types over the text of the field that has the keyboard, and presses Enter.
    pub fn enter(&mut self, text: &str) {
        self.keys("Ctrl+A");
        self.send(Event::Text(text.to_owned()));
        self.keys("Enter");
    }

    /// Answers the question for a path.
    pub fn enter_path(&mut self, name: &str) {
        self.enter(self.sandbox.path(name).to_str().unwrap());
    }

    /// Of the widgets with a label, the last: that is the one on top.
    #[track_caller]
    pub fn widget<'a>(&'a self, label: &'a str) -> Node<'a> {
        let is_it = move |node: &AccessKitNode| node.label().is_some_and(|own| own.trim() == label);
        self.ui.query_all_by(is_it).last().unwrap_or_else(|| panic!("nothing is labelled {label:?}"))
    }

    pub fn says(&self, text: &str) -> bool {
        self.ui.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    pub fn press(&mut self, label: &str) {
        self.stroke(&[self.widget(label).rect().center()]);
    }

    /// Presses the last widget whose label starts so. Those of menus end in a shortcut.
    #[track_caller]
    pub fn pick(&mut self, start: &str) {
        let is_it = |node: &AccessKitNode| node.label().is_some_and(|label| label.starts_with(start));
        let place = self.ui.get_all_by(is_it).last().unwrap().rect().center();
        self.stroke(&[place]);
    }

    #[track_caller]
    pub fn menu(&mut self, title: &str, item: &str) {
        let place = self.ui.get_all_by_label(title).next().unwrap().rect().center();
        self.stroke(&[place]);
        self.pick(item);
    }

    /// Where a column of cells is, from the top.
    pub fn above(&self, [x, y]: [i32; 2]) -> Pos2 {
        self.app().on_screen([x as f32 + 0.5, y as f32 + 0.5, 0.0]).unwrap()
    }

    pub fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        let modifiers = self.ui.ctx.input(|input| input.modifiers);
        self.send(Event::PointerMoved(pos));
        self.send(Event::PointerButton { pos, button, pressed, modifiers });
    }

    /// Presses at the first place, jumps to each of the others, and lets go.
    pub fn stroke(&mut self, places: &[Pos2]) {
        self.button(places[0], PointerButton::Primary, true);
        places[1..].iter().for_each(|&place| self.send(Event::PointerMoved(place)));
        self.button(places[places.len() - 1], PointerButton::Primary, false);
    }

    /// A [`Self::stroke`] over columns of cells.
    pub fn draw(&mut self, columns: &[[i32; 2]]) {
        self.stroke(&columns.iter().map(|&column| self.above(column)).collect::<Vec<_>>());
    }

    /// Drags one widget onto another.
    pub fn drop_on(&mut self, from: &str, to: &str) {
        let [from, to] = [from, to].map(|label| self.widget(label).rect().center());
        self.stroke(&[from, from + eframe::egui::vec2(9.0, 0.0), to]);
    }
}
