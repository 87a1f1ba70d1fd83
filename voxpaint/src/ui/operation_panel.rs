//! An operation while its settings are tried. Another thread makes each preview, so the sliders never wait.

use std::time::Duration;

use eframe::egui::{self, Key, Modifiers, Ui};
use voxcade_files::printable;

use super::operation_fields;
use super::style::WARNING;
use super::view::View;
use super::workspace::Workspace;
use crate::job::Job;
use crate::operation::{Operation, Outcome};
use crate::{Editor, Progress};

/// A preview that is out of date is still finished if it is younger than this, so that a drag shows some.
const WORTH_FINISHING: Duration = Duration::from_millis(300);
const POLL_INTERVAL: Duration = Duration::from_millis(30);

/// All that a preview depends on.
#[derive(Clone, PartialEq)]
struct Inputs {
    operation: Operation,
    steps: usize,
    version: u64,
    color: u8,
    ramp_end: Option<u8>,
}

struct Preview {
    inputs: Inputs,
    fork: Editor,
    problem: Option<String>,
}

pub struct OperationPanel {
    pub operation: Operation,
    preview: Option<Preview>,
    running: Option<(Inputs, Job<(Editor, Outcome)>)>,
    /// It becomes a step as soon as its preview is up to date.
    is_accepted: bool,
}

impl OperationPanel {
    pub fn new(operation: Operation) -> Self {
        Self { operation, preview: None, running: None, is_accepted: false }
    }

    pub fn has_shown(&self) -> bool {
        self.preview.is_some()
    }

    fn inputs(&self, workspace: &Workspace) -> Inputs {
        let mut operation = self.operation.clone();
        if let Operation::Generate { parameters, .. } = &mut operation {
            parameters.declared.clear();
        }
        Inputs {
            operation,
            steps: workspace.editor.history().done(),
            version: workspace.version(),
            color: workspace.editor.color,
            ramp_end: workspace.options.ramp_end,
        }
    }

    /// Brings the preview in the document up to date, and applies it if it has been accepted. Says whether it did.
    pub fn update(&mut self, workspace: &mut Workspace, context: &egui::Context, patience: Duration) -> bool {
        if workspace.has_live_edit() {
            return false;
        }
        let inputs = self.inputs(workspace);
        self.running.take_if(|(own, job)| *own != inputs && job.started.elapsed() > WORTH_FINISHING);
        let is_current = |preview: &Preview| preview.inputs == inputs;
        if self.running.is_none() && !self.preview.as_ref().is_some_and(is_current) {
            self.start(inputs.clone(), &workspace.editor);
        }
        if self.collect(&workspace.editor, patience) {
            workspace.interrupt();
            context.request_repaint();
        }
        if self.running.is_some() {
            context.request_repaint_after(POLL_INTERVAL);
        }

        let Some(preview) = self.preview.as_ref().filter(|preview| preview.inputs.version == inputs.version)
        else {
            return false;
        };
        if preview.problem.is_some() {
            self.is_accepted &= !is_current(preview);
        } else if self.is_accepted && is_current(preview) {
            workspace.edit(&self.operation.label(), |editor| editor.take_work(&preview.fork));
            return true;
        } else if !workspace.shows_operation {
            workspace.editor.take_work(&preview.fork);
            workspace.editor.notice = None;
            workspace.shows_operation = true;
        }
        false
    }

    fn start(&mut self, inputs: Inputs, editor: &Editor) {
        let progress = Progress::default();
        let mut fork = editor.fork(progress.clone());
        let Inputs { operation, ramp_end, .. } = inputs.clone();
        let job = Job::spawn(progress, move |_| {
            let outcome = operation.apply(&mut fork, ramp_end);
            (fork, outcome)
        });
        self.running = Some((inputs, job));
    }

    /// Says whether there is a new preview.
    fn collect(&mut self, editor: &Editor, patience: Duration) -> bool {
        let Some(result) = self.running.as_ref().and_then(|(_, job)| job.poll(patience)) else {
            return false;
        };
        let Some((inputs, _)) = self.running.take() else { return false };
        let (fork, outcome) = result.unwrap_or_else(|crashed| {
            (
                editor.fork(Progress::default()),
                Outcome { problem: Some(crashed.to_string()), ..Outcome::default() },
            )
        });
        // A script that fails halfway has not declared all its parameters.
        if let Operation::Generate { parameters, .. } = &mut self.operation
            && (outcome.problem.is_none() || parameters.declared.is_empty())
        {
            parameters.declared = outcome.parameters;
        }
        self.preview = Some(Preview { inputs, fork, problem: outcome.problem });
        true
    }

    /// It takes the place of the outliner, whose rows are not the document's while a preview shows. Says
    /// whether it was cancelled.
    pub fn show(&mut self, ui: &mut Ui, workspace: &Workspace, view: &View, has_dialog: bool) -> bool {
        ui.add_space(6.0);
        ui.heading(printable(&operation_fields::title(&self.operation)));
        ui.add_space(4.0);
        let room = ui.available_height() - 90.0;
        egui::ScrollArea::both().max_height(room).auto_shrink([false, true]).show(ui, |ui| {
            operation_fields::show(ui, &mut self.operation, workspace);
        });
        ui.add_space(6.0);
        let takes_keys = !has_dialog && !view.had_popup && !view.was_typing;
        let is_cancelled = ui.horizontal(|ui| self.buttons(ui, takes_keys)).inner;
        let preview = self.preview.as_ref();
        if let Some(problem) = preview.and_then(|preview| preview.problem.as_deref().or(preview.fork.notice))
        {
            ui.colored_label(WARNING, printable(problem));
        }
        is_cancelled
    }

    fn buttons(&mut self, ui: &mut Ui, takes_keys: bool) -> bool {
        let size = egui::vec2(76.0, 24.0);
        let pressed =
            |ui: &Ui, key| takes_keys && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let verb = operation_fields::verb(&self.operation);
        if ui.add(egui::Button::new(verb).selected(true).min_size(size)).clicked() || pressed(ui, Key::Enter)
        {
            self.is_accepted = true;
        }
        let is_cancelled =
            ui.add(egui::Button::new("Cancel").min_size(size)).clicked() || pressed(ui, Key::Escape);
        if let Some((_, job)) = &self.running {
            match job.progress.stage().share {
                Some(share) => ui.add(egui::ProgressBar::new(share).desired_height(6.0)),
                None => ui.spinner(),
            };
        }
        is_cancelled
    }
}
