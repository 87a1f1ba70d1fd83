//! Colours, and the small widgets that all panels use.

use egui::{
    Color32, Context, Event, Key, KeyboardShortcut, Modifiers, Response, RichText, Role, TextEdit, Theme, Ui,
    WidgetInfo,
};
use voxcade_sim::TICK;

use crate::baked::Sort;
use crate::rehearsal::Moment;

pub const ACCENT: Color32 = Color32::from_rgb(64, 190, 200);
pub const MISTAKE: Color32 = Color32::from_rgb(255, 96, 96);
pub const WARNING: Color32 = Color32::from_rgb(255, 186, 92);
pub const FLOW: Color32 = Color32::from_rgb(178, 150, 240);
pub const MESSAGE: Color32 = Color32::from_rgb(226, 206, 120);
pub const WELL: Color32 = Color32::from_rgb(20, 21, 26);

pub fn install(context: &Context) {
    context.set_theme(Theme::Dark);
    context.all_styles_mut(|style| {
        let visuals = &mut style.visuals;
        visuals.panel_fill = Color32::from_rgb(30, 32, 38);
        visuals.window_fill = Color32::from_rgb(36, 39, 46);
        visuals.selection.bg_fill = Color32::from_rgb(24, 96, 106);
        visuals.selection.stroke.color = Color32::WHITE;
        visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(190);
        style.spacing.item_spacing = egui::vec2(5.0, 4.0);
        style.spacing.indent = 12.0;
        style.interaction.selectable_labels = false;
    });
}

pub fn color_of(sort: Sort) -> Color32 {
    match sort {
        Sort::Enemy => Color32::from_rgb(250, 140, 90),
        Sort::Pickup => Color32::from_rgb(120, 220, 130),
        Sort::Other => Color32::from_rgb(130, 165, 215),
    }
}

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(3.0);
    ui.label(RichText::new(text.to_uppercase()).size(10.5).color(Color32::from_gray(140)));
}

/// A field in which Shift+Enter starts a line, so that Enter is free to end the writing.
pub fn lines(text: &mut String) -> TextEdit<'_> {
    TextEdit::multiline(text).desired_rows(1).return_key(KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter))
}

/// By the key's own modifiers, since Shift may have been let go again within the frame.
pub fn is_entered(ui: &Ui) -> bool {
    let is_plain_enter = |event: &Event| matches!(event, Event::Key { key: Key::Enter, pressed: true, modifiers, .. } if !modifiers.shift);
    ui.input(|input| input.events.iter().any(is_plain_enter))
}

/// Gives something that is drawn by hand a name, for screen readers and tests.
pub fn name(response: &Response, name: &str) {
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
}

/// As in `24.0 s + 3.2`, where the second number is how long the clock has waited there.
pub fn spell_moment(moment: Moment) -> String {
    let clock = moment.clock as f32 * TICK;
    match moment.waited {
        0 => format!("{clock:.2} s"),
        waited => format!("{clock:.2} s + {:.2}", waited as f32 * TICK),
    }
}
