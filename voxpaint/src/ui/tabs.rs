//! Several documents in one window, and leaving them without losing work.

use std::mem::swap;
use std::path::Path;

use eframe::egui::{self, Ui};

use super::dialogs::{Dialog, Leave};
use super::file_commands::{FileCommands, FileEvent};
use super::icons;
use super::open_file::OpenFile;
use super::view::View;
use super::workspace::Workspace;

/// A document that is not in front.
pub struct Tab {
    workspace: Workspace,
    file: OpenFile,
    view: View,
}

#[derive(Default)]
pub struct Tabs {
    /// In their order, without the one in front.
    behind: Vec<Tab>,
    /// The place of the one in front.
    pub front: usize,
}

#[derive(Clone, Copy)]
pub enum TabClick {
    Show(usize),
    Close(usize),
}

impl Tabs {
    pub fn count(&self) -> usize {
        self.behind.len() + 1
    }

    /// The place of the first tab behind that passes a test.
    fn find(&self, test: impl Fn(&Tab) -> bool) -> Option<usize> {
        let index = self.behind.iter().position(test)?;
        Some(index + usize::from(index >= self.front))
    }

    pub fn place_of(&self, path: &Path) -> Option<usize> {
        self.find(|tab| tab.file.is_at(path))
    }

    pub fn first_modified(&self) -> Option<usize> {
        self.find(|tab| tab.file.is_modified(&tab.workspace))
    }

    pub fn show(&self, ui: &mut Ui, front_title: String) -> Option<TabClick> {
        let mut titles: Vec<_> = self.behind.iter().map(|tab| tab.file.title(&tab.workspace)).collect();
        titles.insert(self.front, front_title);
        let mut click = None;
        let mut tab = |ui: &mut Ui, place: usize, title: &str| {
            let button = ui.add(egui::Button::selectable(place == self.front, title));
            let close =
                icons::button(ui, icons::CROSS, "", &format!("Close {title}"), false, egui::vec2(16.0, 18.0));
            ui.add_space(8.0);
            if close.clicked() || button.middle_clicked() {
                click = Some(TabClick::Close(place));
            } else if button.clicked() {
                click = Some(TabClick::Show(place));
            }
        };
        egui::ScrollArea::horizontal().show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 1.0;
                for (place, title) in titles.iter().enumerate() {
                    tab(ui, place, title);
                }
            });
        });
        click
    }
}

impl FileCommands<'_> {
    /// Puts a tab in front, and returns the one that was there. The tool stays in hand.
    fn exchange(&mut self, mut tab: Tab) -> Tab {
        self.workspace.interrupt();
        self.file.back_up(self.workspace);
        tab.workspace.take_tools(self.workspace);
        tab.view.take_switches(self.view);
        swap(self.workspace, &mut tab.workspace);
        swap(self.file, &mut tab.file);
        swap(self.view, &mut tab.view);
        self.events.push(FileEvent::TabChanged);
        tab
    }

    fn empty_tab(&self) -> Tab {
        Tab { workspace: Workspace::new(), file: self.file.another(), view: View::default() }
    }

    pub fn add_tab(&mut self) {
        let old = self.exchange(self.empty_tab());
        self.tabs.behind.insert(self.tabs.front, old);
        self.tabs.front = self.tabs.behind.len();
    }

    pub fn show_tab(&mut self, place: usize) {
        let front = self.tabs.front;
        if place != front {
            let tab = self.tabs.behind.remove(place - usize::from(place > front));
            let old = self.exchange(tab);
            self.tabs.behind.insert(front - usize::from(front > place), old);
            self.tabs.front = place;
        }
    }

    fn close_tab(&mut self) {
        self.file.is_closing = true;
        self.tabs.front = self.tabs.front.min(self.tabs.behind.len().saturating_sub(1));
        let next = if self.tabs.behind.is_empty() {
            self.empty_tab()
        } else {
            self.tabs.behind.remove(self.tabs.front)
        };
        self.exchange(next);
    }

    /// Leaves the document, after asking what to do with unsaved work.
    pub fn leave(&mut self, leave: Leave) {
        if self.file.is_modified(self.workspace) {
            self.dialogs.retain(|dialog| !matches!(dialog, Dialog::Unsaved(_)));
            self.dialogs.push(Dialog::Unsaved(leave));
        } else {
            self.leave_now(leave);
        }
    }

    /// Leaves only if the save has gone through, with no further question.
    pub fn save_and_leave(&mut self, leave: Leave) {
        self.save();
        if !self.file.is_modified(self.workspace) {
            self.leave_now(leave);
        }
    }

    /// Quitting goes on to ask about each other tab that has unsaved work.
    pub fn leave_now(&mut self, leave: Leave) {
        if leave == Leave::Close {
            return self.close_tab();
        }
        if self.tabs.first_modified().is_none() {
            self.file.is_closing = true;
            return self.events.push(FileEvent::Quit);
        }
        // Any other question was about the document that is left.
        self.dialogs.clear();
        if self.file.is_modified(self.workspace) {
            self.close_tab();
        }
        if !self.file.is_modified(self.workspace)
            && let Some(place) = self.tabs.first_modified()
        {
            self.show_tab(place);
        }
        self.leave(Leave::Quit);
    }
}
