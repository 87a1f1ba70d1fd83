//! The open screens, and what a press does to the topmost.

use voxcade_sim::Outcome;

use super::command::Command;
use super::menu::{Context, Cursor, Menu};
use super::screen::Screen;
use super::signing::key_columns;
use crate::controls::MenuInput;
use crate::session::LONGEST_FRAME;
use crate::stage::Panel;

/// Seconds for which the results and a fault ignore what was pressed in play, which may still be hammered.
const RESULTS_GUARD: f32 = 0.8;
/// Seconds for which the pause screen and a question ignore the second half of a double tap.
const DOUBLE_TAP_GUARD: f32 = 0.45;

/// Where a press comes from, which says how likely it is to be a stray one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// A key that does nothing in flight, such as Enter.
    MenuKey,
    /// A key or button that also moves, fires, dashes or bombs.
    PlayKey,
    /// A click or a tap, which also fire.
    Pointer,
}

#[derive(Debug, PartialEq)]
pub enum Reaction {
    Nothing,
    /// Another row has been selected.
    Moved,
    /// `step` is −1 or 1, for a command that steps through values.
    Chosen {
        command: Command,
        step: i32,
    },
}

struct OpenScreen {
    screen: Screen,
    cursor: Cursor,
}

#[derive(Default)]
pub struct Screens {
    /// The topmost last.
    open: Vec<OpenScreen>,
    /// Seconds since the topmost came up, or since the last press that it ignored.
    quiet: f32,
}

impl Screens {
    pub fn top(&self) -> Option<&Screen> {
        self.open.last().map(|open| &open.screen)
    }

    pub fn top_mut(&mut self) -> Option<&mut Screen> {
        self.open.last_mut().map(|open| &mut open.screen)
    }

    /// The one that lies directly over the game.
    pub fn bottom(&self) -> Option<&Screen> {
        self.open.first().map(|open| &open.screen)
    }

    pub fn is_empty(&self) -> bool {
        self.open.is_empty()
    }

    pub fn push(&mut self, screen: Screen) {
        self.open.push(OpenScreen { screen, cursor: Cursor::default() });
        self.quiet = 0.0;
    }

    pub fn pop(&mut self) -> Option<Screen> {
        self.quiet = 0.0;
        self.open.pop().map(|open| open.screen)
    }

    pub fn clear(&mut self) {
        self.open.clear();
    }

    /// A long frame counts as a short one, because the player has not seen the screen meanwhile.
    pub fn advance(&mut self, seconds: f32) {
        self.quiet += seconds.min(LONGEST_FRAME);
    }

    pub fn menu(&self, context: &Context) -> Option<Menu> {
        let OpenScreen { screen, cursor } = self.open.last()?;
        let mut menu = screen.menu(*cursor, context);
        let last = menu.commands.len().saturating_sub(1);
        menu.panel.selected = cursor.row.unwrap_or(menu.panel.selected).min(last);
        menu.panel.scroll = cursor.scroll;
        menu.panel.key_columns = key_columns(context);
        menu.panel.translate(context.text);
        Some(menu)
    }

    pub fn select_last_row(&mut self) {
        if let Some(open) = self.open.last_mut() {
            open.cursor.row = Some(usize::MAX);
        }
    }

    /// `range` is how far the topmost can be scrolled, in pixels.
    pub fn scroll(&mut self, pixels: f32, range: f32) {
        if let Some(open) = self.open.last_mut() {
            open.cursor.scroll = (open.cursor.scroll.min(range) + pixels).min(range).max(0.0);
        }
    }

    pub fn turn_page(&mut self, step: i32, pages: usize) {
        if let Some(open) = self.open.last_mut() {
            open.cursor.page = (open.cursor.page as i32 + step).rem_euclid(pages as i32) as usize;
        }
    }

    /// Whether a press comes too soon after the screen did to be meant for it.
    pub fn is_guarded_from(&self, origin: Origin) -> bool {
        match (self.top(), origin) {
            (Some(Screen::Results { .. } | Screen::Fault(_)), Origin::PlayKey | Origin::Pointer) => {
                self.quiet < RESULTS_GUARD
            }
            (Some(Screen::Pause | Screen::Question(_)), Origin::Pointer) => self.quiet < DOUBLE_TAP_GUARD,
            _ => false,
        }
    }

    /// Notes a press, and says whether it counts. Where something is at stake, hammering keeps the guard up.
    pub fn admit(&mut self, input: MenuInput, origin: Origin) -> bool {
        if !self.is_guarded_from(origin) {
            return true;
        }
        let is_at_stake = match self.top() {
            Some(Screen::Results { world, .. }) => world.progress.outcome == Outcome::Lost,
            screen => matches!(screen, Some(Screen::Question(_) | Screen::Fault(_))),
        };
        if is_at_stake && !input.is_direction() {
            self.quiet = 0.0;
        }
        false
    }

    /// `menu` is the topmost screen's.
    pub fn select(&mut self, row: usize, menu: &Menu) -> Reaction {
        match self.open.last_mut() {
            Some(open) if row != menu.panel.selected => {
                open.cursor.row = Some(row);
                Reaction::Moved
            }
            _ => Reaction::Nothing,
        }
    }

    /// `menu` is the topmost screen's.
    pub fn react(&mut self, input: MenuInput, menu: &Menu) -> Reaction {
        let count = menu.commands.len().max(1);
        let selected = menu.selected_command().cloned();
        let offers = |command: Command| menu.commands.contains(&command);
        if let Some(row) = next_on_keyboard(input, menu) {
            return self.select(row, menu);
        }
        let command = match input {
            MenuInput::Up => return self.select((menu.panel.selected + count - 1) % count, menu),
            MenuInput::Down => return self.select((menu.panel.selected + 1) % count, menu),
            MenuInput::Left | MenuInput::Right => {
                selected.filter(Command::is_stepped).or(menu.sideways.clone())
            }
            MenuInput::Accept => selected,
            MenuInput::Back => match self.top() {
                Some(Screen::Title(_)) => return self.select(count - 1, menu),
                Some(Screen::Results { .. } | Screen::Finale { .. } | Screen::Fault(_)) => {
                    Some(Command::Title)
                }
                _ => Some(Command::Back),
            },
            MenuInput::Restart if offers(Command::Restart) => Some(Command::Restart),
            MenuInput::Quit if offers(Command::Title) || offers(Command::Quit) => Some(Command::Quit),
            MenuInput::Restart | MenuInput::Quit => None,
            MenuInput::Delete => match selected {
                Some(Command::Replay(path) | Command::Watch(path)) => Some(Command::DeleteReplay(path)),
                Some(Command::SavedGame(path)) => Some(Command::DeleteSave(path)),
                _ => offers(Command::Erase).then_some(Command::Erase),
            },
        };
        match command {
            Some(command) => {
                Reaction::Chosen { command, step: if input == MenuInput::Left { -1 } else { 1 } }
            }
            None => Reaction::Nothing,
        }
    }
}

/// The row that a direction leads to from a key of the screen's keyboard.
fn next_on_keyboard(input: MenuInput, menu: &Menu) -> Option<usize> {
    let Panel { selected, key_count, .. } = menu.panel;
    if selected >= key_count {
        return None;
    }
    let [columns, _] = menu.panel.key_grid();
    let column = selected % columns;
    let row_start = selected - column;
    match input {
        MenuInput::Left => Some(row_start + (column + columns - 1) % columns),
        MenuInput::Right => Some(row_start + (column + 1) % columns),
        MenuInput::Up => Some(selected.checked_sub(columns).unwrap_or(menu.commands.len() - 1)),
        MenuInput::Down => Some((selected + columns).min(key_count)),
        _ => None,
    }
}
