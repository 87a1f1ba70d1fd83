//! From the window's events to the game's input.

use glam::{Vec2, vec2};
use winit::dpi::PhysicalPosition;
use winit::event::{KeyEvent, MouseButton, Touch, TouchPhase, WindowEvent};
use winit::keyboard::PhysicalKey;

use super::Shell;
use crate::app::Pointer;
use crate::controls::{Action, Device};

/// The mouse, among the fingers.
const MOUSE: u64 = u64::MAX;

fn pixels(position: PhysicalPosition<f64>) -> Vec2 {
    vec2(position.x as f32, position.y as f32)
}

impl Shell {
    pub(super) fn hear(&mut self, event: &WindowEvent) {
        let overlay = self.overlay.as_mut().zip(self.window.as_ref());
        if overlay.is_some_and(|(overlay, window)| overlay.event(window, event)) {
            return;
        }
        let app = &mut self.app;
        match *event {
            WindowEvent::CloseRequested => app.is_done = true,
            WindowEvent::Focused(has_focus)
                if std::mem::replace(&mut self.has_focus, has_focus) && !has_focus =>
            {
                app.lose_focus()
            }
            WindowEvent::Occluded(true) if self.has_drawn => app.lose_focus(),
            WindowEvent::DroppedFile(ref path) => app.take_file(path),
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, .. },
                is_synthetic: false,
                ..
            } => app.key(&format!("{key:?}").as_str().into(), state.is_pressed()),
            WindowEvent::CursorMoved { position, .. } => {
                // A window that opens under a mouse at rest is told of it, but nothing was pointed at.
                let before = std::mem::replace(&mut self.mouse, pixels(position));
                if before != Vec2::ZERO {
                    app.pointer(Pointer::Move, MOUSE, self.mouse, Device::Mouse);
                }
            }
            WindowEvent::MouseInput { button, state, .. } => match (button, state.is_pressed()) {
                (MouseButton::Left, true) => app.pointer(Pointer::Down, MOUSE, self.mouse, Device::Mouse),
                (MouseButton::Left, false) => app.pointer(Pointer::Up, MOUSE, self.mouse, Device::Mouse),
                (MouseButton::Right, true) => app.act(Action::Bomb),
                (MouseButton::Middle, true) => app.act(Action::Dash),
                _ => {}
            },
            WindowEvent::Touch(Touch { phase, location, id, .. }) => {
                let event = match phase {
                    TouchPhase::Started => Pointer::Down,
                    TouchPhase::Moved => Pointer::Move,
                    TouchPhase::Ended | TouchPhase::Cancelled => Pointer::Up,
                };
                app.pointer(event, id, pixels(location), Device::Touch);
            }
            _ => {}
        }
    }
}
