//! What comes from outside the panels: the window system, the disk and other threads.

use std::time::Duration;

use eframe::egui::ViewportCommand;

use super::App;
use crate::files;
use crate::operation::Operation;
use crate::script::Ran;
use crate::ui::command::FileUse;
use crate::ui::dialogs::Leave;
use crate::ui::file_commands::FileEvent;
use crate::ui::operation_panel::OperationPanel;
use crate::ui::rig::RigPanel;
use crate::ui::tasks::{Done, Task, Work};
use crate::ui::timeline::Timeline;

/// How often the window looks at a task's progress.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

impl App {
    /// The close button, dropped files and changes on disk.
    pub(super) fn take_window_events(&mut self) {
        if self.context.input(|input| input.viewport().close_requested()) && !self.file.is_closing {
            self.cancel_task();
            self.close_operation();
            if self.is_modified() || self.tabs.first_modified().is_some() {
                self.context.send_viewport_cmd(ViewportCommand::CancelClose);
                self.files().leave(Leave::Quit);
            }
        }
        let dropped = self.context.input(|input| input.raw.dropped_files.clone());
        let mut dropped: Vec<_> = dropped.iter().map(|file| file.path().to_owned()).collect();
        // What is dropped along with a mesh is its materials and textures, and it finds those itself.
        if dropped.iter().any(|path| files::is_mesh(path)) {
            dropped.retain(|path| FileUse::Open.extensions().contains(&files::extension(path).as_str()));
        }
        // An open dialog may be about the document as it is now.
        if !dropped.is_empty() && !self.dialogs.is_empty() {
            self.workspace.message = "Answer the question first, then drop the file again.".to_owned();
        } else if !dropped.is_empty() {
            self.close_operation();
            self.dropped.extend(dropped);
        }
        if self.task.is_none() && self.operation.is_none() {
            self.files().follow_disk();
        }
    }

    /// Takes in all that is ready.
    pub(super) fn catch_up(&mut self) {
        loop {
            self.take_file_events();
            if let Some(result) = self.task.as_ref().and_then(|task| task.poll(self.patience)) {
                self.task = None;
                self.workspace.needs_repaint = true;
                match result {
                    Ok(Done::File(finish)) => finish(&mut self.files()),
                    Ok(Done::Script(ran)) => self.finish_script(*ran),
                    Err(crashed) => self.files().complain(crashed),
                }
            } else if self.task.is_none()
                && self.dialogs.is_empty()
                && self.operation.is_none()
                && let Some(path) = self.dropped.pop_front()
            {
                self.files().use_dropped_file(&path);
            } else {
                break;
            }
        }
        if self.task.is_some() {
            self.context.request_repaint_after(POLL_INTERVAL);
        } else if self.operation.is_some() {
            self.update_operation();
        } else {
            self.clipboard.feed_stamp(&mut self.workspace);
        }
        self.workspace.follow_solo();
        self.workspace.follow_pose_mode();
    }

    fn take_file_events(&mut self) {
        for event in std::mem::take(&mut self.file_events) {
            match event {
                FileEvent::TabChanged => {
                    self.operation = None;
                    self.panels.scene.forget_document();
                    self.panels.timeline = Timeline::default();
                    self.panels.rig = RigPanel::default();
                    if let Some(picture) = &mut self.picture {
                        picture.reset();
                    }
                    self.flying.forget_document();
                    self.workspace.needs_repaint = true;
                }
                FileEvent::Operation(operation) => self.open_operation(operation),
                FileEvent::Stamp(model) => self.clipboard.put(*model),
                FileEvent::Script { name, source } => {
                    self.panels.console.is_open = true;
                    self.run_script(&name, &source);
                }
                FileEvent::Quit => self.context.send_viewport_cmd(ViewportCommand::Close),
            }
        }
    }

    pub(super) fn run_script(&mut self, name: &str, source: &str) {
        self.close_operation();
        self.workspace.stop_playing();
        let job = self.panels.console.thread.run(&self.workspace.editor, name, source);
        self.task = Some(Task { label: "Running the script".to_owned(), work: Work::Script(job) });
    }

    fn finish_script(&mut self, ran: Ran) {
        let output = &mut self.panels.console.output;
        output.extend(ran.output);
        self.workspace.editor.take_settings(&ran.editor);
        match ran.result {
            Ok(()) => self.workspace.edit("Script", |editor| editor.take_work(&ran.editor)),
            Err(error) => {
                output.push(error.to_string());
                self.workspace.report(Err(error));
            }
        }
    }

    pub(super) fn cancel_task(&mut self) {
        self.dropped.clear();
        if let Some(task) = self.task.take() {
            self.workspace.tell(format!("{} was cancelled, and changed nothing.", task.label));
        }
    }

    pub(super) fn open_operation(&mut self, operation: Operation) {
        self.close_operation();
        self.workspace.stop_playing();
        self.workspace.pointer.hover = None;
        self.operation = Some(OperationPanel::new(operation));
    }

    pub(super) fn close_operation(&mut self) {
        self.operation = None;
        self.workspace.interrupt();
        self.workspace.needs_repaint = true;
    }

    fn update_operation(&mut self) {
        let Some(panel) = &mut self.operation else { return };
        let was_shown = panel.has_shown();
        let is_applied = panel.update(&mut self.workspace, &self.context, self.patience);
        if panel.operation.adds_a_part() {
            self.workspace.is_pinned |= is_applied;
            if !was_shown && panel.has_shown() {
                self.view.reveal(&self.workspace);
            }
        }
        if is_applied {
            self.operation = None;
        }
    }
}
