//! From the window's events to the game's input.

use glam::{Vec2, vec2};
use winit::dpi::PhysicalPosition;
use winit::event::{KeyEvent, MouseButton, Touch, TouchPhase, WindowEvent};
use winit::keyboard::PhysicalKey;

use crate::app::{App, KeyState, PointerEvent};
use crate::controls::Device;
use crate::notices::or_notice;
use crate::platform::files;

/// The mouse, among the fingers.
const MOUSE: u64 = u64::MAX;

#[derive(Default)]
pub struct Events {
    /// The picture's pixels to one of an event, once that is known.
    pub(super) zoom: Option<Vec2>,
    has_focus: bool,
    mouse: Option<Vec2>,
}

impl Events {
    /// Of the picture.
    fn pixels(&self, position: PhysicalPosition<f64>) -> Vec2 {
        vec2(position.x as f32, position.y as f32) * self.zoom.unwrap_or(Vec2::ONE)
    }

    pub fn pass_on(&mut self, event: &WindowEvent, app: &mut App) {
        match *event {
            WindowEvent::CloseRequested => app.request_quit(),
            WindowEvent::Focused(has_focus) => {
                if has_focus {
                    app.gain_focus();
                } else if self.has_focus {
                    app.lose_focus();
                }
                self.has_focus = has_focus;
            }
            WindowEvent::DroppedFile(ref path) => {
                if let Some(bytes) = or_notice(files::read(path)) {
                    app.take_file(path, bytes);
                }
            }
            WindowEvent::ModifiersChanged(modifiers) => {
                let state = modifiers.state();
                app.has_modifier = state.control_key() || state.alt_key() || state.super_key();
            }
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } => pass_on_key(event, app),
            WindowEvent::CursorMoved { position, .. } => {
                // A window that opens under a mouse at rest is told of it, but nothing was pointed at.
                if self.mouse.is_some() {
                    app.pointer(PointerEvent::Move, MOUSE, self.pixels(position), Device::Mouse);
                }
                self.mouse = Some(self.pixels(position));
            }
            WindowEvent::MouseInput { button, state, .. } => {
                let at = self.mouse.unwrap_or_default();
                match (button, state.is_pressed()) {
                    (MouseButton::Left, true) => app.pointer(PointerEvent::Down, MOUSE, at, Device::Mouse),
                    (MouseButton::Left, false) => app.pointer(PointerEvent::Up, MOUSE, at, Device::Mouse),
                    (MouseButton::Right, is_down) => {
                        app.mouse_button(voxcade_defs::MouseButton::Right, is_down)
                    }
                    (MouseButton::Middle, is_down) => {
                        app.mouse_button(voxcade_defs::MouseButton::Middle, is_down)
                    }
                    _ => {}
                }
            }
            WindowEvent::Touch(Touch { phase, location, id, .. }) => {
                let event = match phase {
                    TouchPhase::Started => PointerEvent::Down,
                    TouchPhase::Moved => PointerEvent::Move,
                    TouchPhase::Ended => PointerEvent::Up,
                    TouchPhase::Cancelled => PointerEvent::Cancel,
                };
                app.pointer(event, id, self.pixels(location), Device::Touch);
            }
            _ => {}
        }
    }
}

fn pass_on_key(event: &KeyEvent, app: &mut App) {
    // First, since the key that opens a screen must not write on it.
    if event.state.is_pressed()
        && let Some(text) = &event.text
    {
        app.type_text(text);
    }
    let PhysicalKey::Code(code) = event.physical_key else { return };
    let state = if !event.state.is_pressed() {
        KeyState::Released
    } else if event.repeat {
        KeyState::Repeated
    } else {
        KeyState::Pressed
    };
    app.key(&format!("{code:?}").as_str().into(), state);
}
