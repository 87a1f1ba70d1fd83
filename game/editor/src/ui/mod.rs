//! The editor's panels. Each gets its own state and the [`Desk`], and imports only modules above it here.

mod host;
mod style;

mod desk;

mod actions;
mod form;
mod palette;

mod browser;
mod inspector;
mod states;
mod status;
mod timeline;
mod toolbar;
mod viewport;

use std::time::Duration;

pub use actions::key_table;
use browser::Browser;
use desk::{Choices, Desk};
use egui::{CentralPanel, Context, Frame, Key, Panel, Pos2, Ui};
use glam::Vec3;
pub use host::{Host, Picture, PictureOrder, Slot};
use status::Status;
use timeline::Timeline;
use viewport::Viewport;
use voxcade_sim::TICK;

use crate::editor::Editor;
use crate::rehearsal::{Moment, Take};

/// How often the threads are asked for news: while one is at work, and for an edit from outside.
const BUSY_POLL: Duration = Duration::from_millis(15);
const CALM_POLL: Duration = Duration::from_millis(250);
/// After a stall, time goes on from where it was.
const LONGEST_FRAME: f32 = 0.25;

pub struct Panels {
    pub editor: Editor,
    choices: Choices,
    browser: Browser,
    viewport: Viewport,
    timeline: Timeline,
    status: Status,
    /// Seconds that have passed and are not yet a tick.
    owed: f32,
}

impl Panels {
    pub fn new(editor: Editor) -> Self {
        Self {
            editor,
            choices: Choices::default(),
            browser: Browser::default(),
            viewport: Viewport::default(),
            timeline: Timeline::default(),
            status: Status::default(),
            owed: 0.0,
        }
    }

    /// Call it for each new context. All pictures are then drawn afresh.
    pub fn install(&mut self, context: &Context) {
        style::install(context);
        self.viewport = Viewport::default();
        self.browser.palette.forget_thumbnails();
    }

    /// Call it when the window closes. It writes what is still being typed.
    pub fn finish(&mut self) {
        self.timeline.keep_draft(&mut self.editor);
    }

    /// The window's title.
    pub fn title(&self) -> String {
        let editor = &self.editor;
        let mistakes = editor.problems().iter().filter(|problem| problem.diagnostic.is_error()).count();
        let mut parts = vec![editor.level().name.clone(), editor.dir().display().to_string()];
        parts.extend((mistakes > 0).then(|| format!("mistakes: {mistakes}")));
        parts.retain(|part| !part.is_empty());
        voxcade_files::printable(&format!("{} - voxcade editor", parts.join(" - ")))
    }

    /// Where the viewport last showed a point of the world.
    pub fn place_in_field(&self, point: Vec3) -> Option<Pos2> {
        self.viewport.on_screen(point)
    }

    /// Where the timeline last showed a moment.
    pub fn place_in_timeline(&self, moment: Moment) -> Option<f32> {
        self.timeline.x_of(moment)
    }

    pub fn show(&mut self, ui: &mut Ui, host: &mut dyn Host) {
        self.owed += ui.input(|input| input.stable_dt).min(LONGEST_FRAME);
        let ticks = (self.owed / TICK) as u32;
        self.owed -= ticks as f32 * TICK;
        let has_baked = self.editor.update();
        let desk = &mut Desk { editor: &mut self.editor, host, choices: &mut self.choices };
        if has_baked {
            self.browser.palette.follow_bake(desk);
        }
        leave_text_field_for_drag(ui.ctx());
        follow_gestures(ui, desk);
        actions::follow_keys(ui, desk);
        run(ui, desk, ticks);

        Panel::top("toolbar").show(ui, |ui| toolbar::show(ui, desk));
        Panel::bottom("status").show(ui, |ui| self.status.show(ui, desk));
        Panel::right("inspector")
            .default_size(330.0)
            .size_range(220.0..=700.0)
            .show(ui, |ui| inspector::show(ui, desk));
        Panel::bottom("timeline").resizable(false).show(ui, |ui| self.timeline.show(ui, desk));
        Panel::left("browser")
            .default_size(256.0)
            .size_range(256.0..=640.0)
            .show(ui, |ui| self.browser.show(ui, desk));
        let corner = ui.available_rect_before_wrap().min + egui::vec2(8.0, 8.0);
        CentralPanel::default().frame(Frame::NONE).show(ui, |ui| self.viewport.show(ui, desk, ticks));
        let mut shows_states = desk.choices.shows_states;
        let window =
            egui::Window::new("State machine").open(&mut shows_states).default_pos(corner).auto_sized();
        window.show(ui.ctx(), |ui| states::show(ui, desk));
        desk.choices.shows_states = shows_states;
        desk.choices.was_typing = ui.ctx().text_edit_focused();
        ui.ctx().request_repaint_after(poll_time(desk.editor));
    }
}

/// egui takes the keyboard from a text field only on a click. The next shortcut would be typed into it.
fn leave_text_field_for_drag(context: &Context) {
    if let Some(dragged) = context.dragged_id()
        && let Some(focused) = context.memory(|memory| memory.focused())
        && dragged != focused
    {
        context.memory_mut(|memory| memory.surrender_focus(focused));
    }
}

/// A press starts a gesture. Esc takes back a drag, or else steps out of whatever is open.
fn follow_gestures(ui: &Ui, desk: &mut Desk) {
    let (is_pressed, is_down) = ui.input(|input| (input.pointer.any_pressed(), input.pointer.any_down()));
    let is_released = ui.input(|input| input.pointer.any_released());
    let choices = &mut *desk.choices;
    if is_pressed || !is_down && !is_released && desk.editor.is_over(choices.gesture) {
        choices.gesture = choices.gesture.next();
    }
    if is_pressed {
        desk.editor.notice = None;
    }
    let is_typing = choices.was_typing || egui::Popup::is_any_open(ui.ctx());
    if !ui.input(|input| input.key_pressed(Key::Escape)) || is_typing {
        return;
    }
    if is_down {
        desk.editor.cancel(choices.gesture);
    } else if choices.point.take().is_none() && choices.focus.take().is_none() {
        desk.select(ui, &[]);
    }
}

fn run(ui: &Ui, desk: &mut Desk, ticks: u32) {
    if !desk.choices.is_running {
        return;
    }
    ui.ctx().request_repaint();
    if ticks > 0 {
        let has_moved = desk.editor.rehearsal_mut().is_some_and(|rehearsal| rehearsal.skip(ticks as i32));
        desk.choices.is_running = has_moved;
    }
}

fn poll_time(editor: &Editor) -> Duration {
    match editor.rehearsal() {
        _ if editor.is_baking() => BUSY_POLL,
        Some(rehearsal) if rehearsal.is_sketching() || rehearsal.shown().is_none() => BUSY_POLL,
        Some(rehearsal) if rehearsal.take().seeds < Take::SEEDS => CALM_POLL,
        _ => 2 * CALM_POLL,
    }
}
