//! The line at the bottom, and the list of mistakes above it.

use egui::{Align, Label, Layout, RichText, ScrollArea, Sense, Ui};
use voxcade_defs::Kind;

use super::desk::Desk;
use super::style::{MISTAKE, WARNING, spell_moment};
use crate::editor::{Editor, Problem};
use crate::rehearsal::Ending;

const LIST_HEIGHT: f32 = 96.0;
const MOST_LISTED: usize = 100;

#[derive(Default)]
pub struct Status {
    shows_warnings: bool,
}

impl Status {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        self.problems(ui, desk);
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let editor = &*desk.editor;
                ui.weak(progress(editor));
                let warnings =
                    editor.problems().iter().filter(|problem| problem.diagnostic.is_warning()).count();
                if warnings > 0 {
                    ui.toggle_value(
                        &mut self.shows_warnings,
                        RichText::new(format!("Warnings: {warnings}")).color(WARNING),
                    );
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(news(editor)).truncate())
                });
            });
        });
    }

    fn problems(&self, ui: &mut Ui, desk: &mut Desk) {
        let is_listed = |problem: &&Problem| {
            problem.diagnostic.is_error() || self.shows_warnings && problem.diagnostic.is_warning()
        };
        let listed: Vec<_> = desk.editor.problems().iter().filter(is_listed).take(MOST_LISTED).collect();
        if listed.is_empty() {
            return;
        }
        let mut wanted = None;
        ScrollArea::vertical().max_height(LIST_HEIGHT).auto_shrink([false, true]).show(ui, |ui| {
            for Problem { diagnostic, place } in listed {
                let help = diagnostic.help.as_ref().map(|help| format!(" ({help})")).unwrap_or_default();
                let color = if diagnostic.is_error() { MISTAKE } else { WARNING };
                let text = RichText::new(format!("{}: {}{help}", diagnostic.place(), diagnostic.message))
                    .color(color);
                let line = ui.add(Label::new(text).sense(Sense::click()));
                if line.on_hover_text(RichText::new(diagnostic.to_string()).monospace()).clicked() {
                    wanted.clone_from(place);
                }
            }
        });
        ui.separator();
        match wanted {
            Some((id, path)) if id.kind == Kind::Level => {
                if id != *desk.editor.level() {
                    desk.editor.open_level(&id.name);
                }
                let event = desk.editor.event_at(&path);
                desk.select(ui, event.as_slice());
                if let Some(event) = event {
                    desk.editor.go_to_event(event);
                }
            }
            Some((id, _)) => desk.open(id),
            None => {}
        }
    }
}

/// What most needs saying.
fn news(editor: &Editor) -> RichText {
    let take = editor.rehearsal().map(|rehearsal| rehearsal.take());
    let ending = take.and_then(|take| {
        let (ending, tick) = take.ending.as_ref()?;
        Some((ending, spell_moment(take.axis.moment_at(*tick))))
    });
    let has_errors = editor.problems().iter().any(|problem| problem.diagnostic.is_error());
    let warning = |text: String| RichText::new(text).color(WARNING);
    match (&editor.notice, ending) {
        (Some(notice), _) => warning(notice.clone()),
        _ if has_errors && take.is_some() => warning("The last level without a mistake is shown.".to_owned()),
        (_, Some((Ending::Fault(fault), _))) => {
            RichText::new(format!("The run stops: {fault}")).color(MISTAKE)
        }
        (_, Some((Ending::Lost, at))) => {
            warning(format!("This run is lost at {at}, so later events do not happen."))
        }
        (_, Some((Ending::Stuck, at))) => {
            warning(format!("This run is given up at {at}: an objective is left."))
        }
        _ => match (editor.undo_label(), editor.file_of(editor.level())) {
            (Some(label), _) => RichText::new(format!("Saved: {label}")).weak(),
            (None, Some(file)) => {
                RichText::new(format!("Every edit is saved at once, in {}", file.display())).weak()
            }
            (None, None) => RichText::default(),
        },
    }
}

fn progress(editor: &Editor) -> &'static str {
    if editor.is_baking() {
        "Baking…"
    } else if editor.rehearsal().is_some_and(|rehearsal| !rehearsal.is_exact()) {
        "Catching up…"
    } else {
        ""
    }
}
