//! Which stretch of the run the timeline shows, and where.

use egui::{PointerButton, Rangef, Response, Ui};
use voxcade_sim::TICK_RATE;

use crate::plan::PlannedEvent;
use crate::rehearsal::{Axis, Moment};

const FEWEST_TICKS: f32 = 2.0 * TICK_RATE as f32;

/// In ticks of the run.
#[derive(Clone, Copy)]
pub struct Window {
    pub start: f32,
    pub length: f32,
}

impl Default for Window {
    fn default() -> Self {
        Self { start: 0.0, length: 45.0 * TICK_RATE as f32 }
    }
}

impl Window {
    /// The wheel zooms towards the pointer. Sideways, or with the other buttons, it pans.
    pub fn follow(&mut self, ui: &Ui, background: &Response, across: Rangef) {
        let ticks_per_point = self.length / across.span();
        if background.dragged() && !background.dragged_by(PointerButton::Primary) {
            self.start -= background.drag_delta().x * ticks_per_point;
        }
        if let Some(pointer) = ui.ctx().pointer_hover_pos().filter(|_| background.contains_pointer()) {
            let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta, input.zoom_delta()));
            let length = (self.length / (pinch * (scroll.y / 200.0).exp())).max(FEWEST_TICKS);
            self.start += (self.length - length) * (pointer.x - across.min) / across.span()
                - scroll.x * ticks_per_point;
            self.length = length;
        }
    }

    pub fn keep_within(&mut self, total: f32) {
        self.length = self.length.min(total.max(Self::default().length));
        self.start = self.start.min(total - self.length).max(0.0);
    }

    /// Turns the page if `tick` is not on it.
    pub fn reveal(&mut self, tick: f32) {
        if !(self.start..=self.start + self.length).contains(&tick) {
            self.start = tick - self.length * 0.15;
        }
    }
}

#[derive(Clone, Copy)]
pub struct Scale<'a> {
    pub window: Window,
    /// In points.
    pub across: Rangef,
    pub axis: &'a Axis,
}

impl Scale<'_> {
    pub fn points_per_tick(&self) -> f32 {
        self.across.span() / self.window.length
    }

    pub fn x_of_tick(&self, tick: u32) -> f32 {
        self.across.min + (tick as f32 - self.window.start) * self.points_per_tick()
    }

    pub fn x_of(&self, moment: Moment) -> f32 {
        self.x_of_tick(self.axis.tick_of(moment))
    }

    /// One that comes after a wait is at the end of that.
    pub fn x_of_copy(&self, planned: &PlannedEvent, copy: u32) -> f32 {
        let clock = planned.clock_of(copy);
        let waited = if planned.follows_wait && clock == planned.clock() { u32::MAX } else { 0 };
        self.x_of(Moment { clock, waited })
    }

    pub fn tick_at(&self, x: f32) -> u32 {
        (self.window.start + (x - self.across.min) / self.points_per_tick()).round() as u32
    }

    pub fn moment_at(&self, x: f32) -> Moment {
        self.axis.moment_at(self.tick_at(x))
    }
}
