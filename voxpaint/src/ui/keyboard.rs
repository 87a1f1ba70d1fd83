//! From the keys that are pressed, on any layout and system, to the shortcuts that they may mean.

use eframe::egui::os::OperatingSystem;
use eframe::egui::{Context, Event, Key, KeyboardShortcut, Modifiers};

const DIGITS: [Key; 10] = [
    Key::Num0,
    Key::Num1,
    Key::Num2,
    Key::Num3,
    Key::Num4,
    Key::Num5,
    Key::Num6,
    Key::Num7,
    Key::Num8,
    Key::Num9,
];
const BRACKETS: [Key; 2] = [Key::OpenBracket, Key::CloseBracket];

#[derive(Default)]
pub struct Keyboard {
    /// After the last event that was read.
    held: Modifiers,
}

pub enum Input {
    Press(Press),
    /// The desktop's clipboard, and the keys that bring it.
    Paste(String, Press),
}

#[derive(Clone, Copy)]
pub struct Press {
    pub modifiers: Modifiers,
    /// What the layout makes of it. For a character that egui has no name for, this is `place`.
    pub key: Key,
    /// The key that a US keyboard has there.
    place: Key,
    /// There is none while Ctrl is held.
    written: Option<char>,
    system: OperatingSystem,
}

impl Keyboard {
    /// What this frame's keys are. It must be called for each frame.
    pub fn read(&mut self, context: &Context) -> Vec<Input> {
        let events = context.input(|input| input.events.clone());
        let is_typing = context.text_edit_focused();
        let system = context.os();
        let press = |modifiers, key| Press { modifiers, key, place: key, written: None, system };
        let mut inputs = Vec::new();
        for (index, event) in events.iter().enumerate() {
            match *event {
                Event::ModifiersChanged(modifiers) => self.held = modifiers,
                Event::Key { key, physical_key, modifiers, pressed: true, .. } if !is_modifier(key) => {
                    let place = physical_key.unwrap_or(key);
                    let written = match events.get(index + 1) {
                        Some(Event::Text(text)) => text.chars().next(),
                        _ => None,
                    };
                    inputs.push(Input::Press(Press { modifiers, key, place, written, system }));
                }
                // egui turns the clipboard's shortcuts into events of their own, which a text field keeps.
                _ if is_typing => {}
                Event::Cut if system == OperatingSystem::Windows && self.held.shift => {
                    inputs.push(Input::Press(press(self.held, Key::Delete)));
                }
                Event::Cut => inputs.push(Input::Press(press(Modifiers::COMMAND, Key::X))),
                Event::Copy => inputs.push(Input::Press(press(Modifiers::COMMAND, Key::C))),
                Event::Paste(ref text) => {
                    inputs.push(Input::Paste(text.clone(), press(Modifiers::COMMAND, Key::V)))
                }
                _ => {}
            }
        }
        self.held = context.input(|input| input.modifiers);
        inputs
    }
}

impl Press {
    /// The shortcuts that it may mean, the most literal first.
    pub fn meanings(self) -> Vec<KeyboardShortcut> {
        let Self { modifiers, key, place, system, .. } = self;
        let unshifted = Modifiers { shift: false, ..modifiers };
        let mut meanings = vec![KeyboardShortcut::new(modifiers, key)];
        // With Ctrl held, AZERTY's Shift for a digit looks like any other.
        if self.writes_its_symbol() || DIGITS.contains(&key) && self.written.is_none() {
            meanings.push(KeyboardShortcut::new(unshifted, key));
        }
        // AltGr itself is never among the modifiers.
        let is_like_alt_gr = match system {
            OperatingSystem::Mac => modifiers.alt && !modifiers.command,
            OperatingSystem::Windows => modifiers.alt && modifiers.command,
            _ => false,
        };
        if is_like_alt_gr && self.writes_its_symbol() {
            meanings.push(KeyboardShortcut::new(Modifiers::NONE, key));
        }
        // Many layouts have these only with Shift or AltGr, so their places count too.
        if symbol_of(key).is_some() && (DIGITS.contains(&place) || BRACKETS.contains(&place)) {
            meanings.push(KeyboardShortcut::new(modifiers, place));
        }
        // The key that a Mac calls Delete.
        if system == OperatingSystem::Mac && key == Key::Backspace {
            meanings.push(KeyboardShortcut::new(modifiers, Key::Delete));
        }
        meanings
    }

    /// As a new shortcut. A Shift that it takes to write the symbol is no part of that.
    pub fn as_shortcut(self) -> KeyboardShortcut {
        let shift = self.modifiers.shift && !self.writes_its_symbol();
        KeyboardShortcut::new(Modifiers { shift, ..self.modifiers }, self.key)
    }

    /// Whether `key` is a digit or a punctuation mark that the layout gives with these modifiers.
    fn writes_its_symbol(self) -> bool {
        symbol_of(self.key).is_some_and(|symbol| self.key != self.place || self.written == Some(symbol))
    }
}

fn symbol_of(key: Key) -> Option<char> {
    ('!'..='~')
        .filter(|character| !character.is_ascii_alphabetic())
        .find(|character| Key::from_name(&character.to_string()) == Some(key))
}

fn is_modifier(key: Key) -> bool {
    ["Shift", "Control", "Alt", "Super"].iter().any(|name| key.name().starts_with(name))
}
