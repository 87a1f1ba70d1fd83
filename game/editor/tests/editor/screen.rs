//! The panels without a screen, worked by pointer and key events.

use std::path::{Path, PathBuf};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, TextureId};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use glam::Vec3;
use voxcade_editor::ui::{Host, Panels, Picture, PictureOrder, Slot};
use voxcade_editor::{Editor, Moment};
use voxcade_harness::{Sandbox, eventually};
use voxcade_sim::{Content, Replay, World};

use crate::project::{is_settled, level_text, open, replaced, sources, text};

/// It draws nothing, and notes what it is asked.
#[derive(Default)]
pub struct Listener {
    pub drawn: Vec<Slot>,
    pub played: Option<World>,
    pub painted: Vec<PathBuf>,
}

impl Host for Listener {
    fn draw(&mut self, slot: Slot, order: &PictureOrder) -> Picture {
        self.drawn.push(slot);
        let eye = &order.view.latest.steady_camera;
        let aspect = order.size[0] as f32 / order.size[1] as f32;
        let lens = glam::camera::rh::proj::directx::perspective(
            eye.camera.field_of_view.to_radians(),
            aspect,
            0.25,
            1000.0,
        );
        Picture { texture: TextureId::default(), to_clip: lens * eye.pose.matrix().inverse() }
    }

    fn play(&mut self, world: World) {
        self.played = Some(world);
    }

    fn open_in_painter(&mut self, model: &Path) -> std::io::Result<()> {
        self.painted.push(model.to_owned());
        Ok(())
    }

    fn replays<'a>(&mut self, _: &Content, _: &'a str) -> Box<dyn Iterator<Item = Replay> + 'a> {
        Box::new(std::iter::empty())
    }
}

pub struct Screen {
    pub ui: Harness<'static, (Panels, Listener)>,
    pub sandbox: Sandbox,
}

impl Screen {
    pub fn new() -> Self {
        Self::of(sources())
    }

    pub fn of(sandbox: Sandbox) -> Self {
        let state = (Panels::new(open(&sandbox)), Listener::default());
        let show = |ui: &mut egui::Ui, (panels, host): &mut (Panels, Listener)| panels.show(ui, host);
        // The check of names sees whichever frame the first bake has reached, and fields go by the label beside them.
        let builder = Harness::builder().with_accessibility_check(false);
        let ui = builder.with_size([1440.0, 900.0]).with_step_dt(0.05).build_ui_state(show, state);
        let mut screen = Self { ui, sandbox };
        screen.settle();
        screen
    }

    pub fn editor(&self) -> &Editor {
        &self.ui.state().0.editor
    }

    pub fn host(&self) -> &Listener {
        &self.ui.state().1
    }

    pub fn playhead(&self) -> Moment {
        self.editor().rehearsal().unwrap().playhead()
    }

    /// It takes long enough for the next click not to be a double one.
    pub fn settle(&mut self) {
        eventually("the editor to settle", || {
            self.ui.step();
            is_settled(self.editor()).then_some(())
        });
        self.ui.run_steps(14);
    }

    pub fn has(&self, phrase: &str) -> bool {
        self.ui.query_all_by_label_contains(phrase).next().is_some()
    }

    #[track_caller]
    pub fn middle_of(&self, label: &str) -> Pos2 {
        self.ui.get_all_by_label(label).next().unwrap().rect().center()
    }

    pub fn in_field(&self, x: f32, z: f32) -> Pos2 {
        self.ui.state().0.place_in_field(Vec3::new(x, 0.0, z)).unwrap()
    }

    pub fn x_of(&self, moment: Moment) -> f32 {
        self.ui.state().0.place_in_timeline(moment).unwrap()
    }

    pub fn event(&mut self, event: Event) {
        self.ui.event(event);
        self.ui.step();
    }

    pub fn button(&mut self, pos: Pos2, pressed: bool) {
        self.event(Event::PointerMoved(pos));
        self.event(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
    }

    pub fn click_at(&mut self, pos: Pos2) {
        self.button(pos, true);
        self.button(pos, false);
        self.settle();
    }

    pub fn double_click_at(&mut self, pos: Pos2) {
        self.button(pos, true);
        self.button(pos, false);
        self.click_at(pos);
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.click_at(self.middle_of(label));
    }

    pub fn seek(&mut self, moment: Moment) {
        self.click_at([self.x_of(moment), self.middle_of("Ruler").y].into());
    }

    /// It leaves the button down.
    pub fn pull(&mut self, from: Pos2, to: Pos2) {
        self.button(from, true);
        for share in [0.4, 0.8, 1.0, 1.0] {
            self.event(Event::PointerMoved(from.lerp(to, share)));
        }
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.pull(from, to);
        self.button(to, false);
        self.settle();
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.ui.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn key(&mut self, key: Key) {
        self.press(Modifiers::NONE, key);
    }

    #[track_caller]
    pub fn assert_level(&self, replacements: &[(&str, &str)]) {
        assert_eq!(text(&self.sandbox, "one.json"), replaced(&level_text(), replacements));
    }
}
