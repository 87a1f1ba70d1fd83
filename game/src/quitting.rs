//! Cmd+Q on macOS, which is to do what the window's close button does.

use winit::error::EventLoopError;
use winit::event::WindowEvent;
use winit::event_loop::EventLoop;
use winit::keyboard::{Key, KeyCode, ModifiersState, PhysicalKey};

/// One without winit's menu on macOS, whose Quit takes the keys and ends the program with no way to refuse.
pub fn event_loop() -> Result<EventLoop<()>, EventLoopError> {
    let mut builder = EventLoop::builder();
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    builder.build()
}

#[derive(Default)]
pub struct QuitKeys {
    held: ModifiersState,
}

impl QuitKeys {
    /// Makes a `CloseRequested` of Cmd+Q, and leaves any other event as it is.
    pub fn translate(&mut self, event: WindowEvent) -> WindowEvent {
        match &event {
            WindowEvent::ModifiersChanged(modifiers) => self.held = modifiers.state(),
            WindowEvent::KeyboardInput { event: key, is_synthetic: false, .. } => {
                let is_new = key.state.is_pressed() && !key.repeat;
                if cfg!(target_os = "macos")
                    && is_new
                    && is_quit(self.held, &key.logical_key, key.physical_key)
                {
                    return WindowEvent::CloseRequested;
                }
            }
            _ => {}
        }
        event
    }
}

/// The key that writes a Q counts, or on a layout without Latin letters the one in its place.
fn is_quit(held: ModifiersState, key: &Key, place: PhysicalKey) -> bool {
    let is_q = match key.to_text() {
        Some(text) if text.is_ascii() => text.eq_ignore_ascii_case("q"),
        _ => place == KeyCode::KeyQ,
    };
    is_q && held == ModifiersState::SUPER
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn command_and_q_quit_on_every_layout() {
        let quits =
            |held, text: &str, place: KeyCode| is_quit(held, &Key::Character(text.into()), place.into());
        let command = ModifiersState::SUPER;
        assert!(quits(command, "q", KeyCode::KeyQ));
        assert!(quits(command, "й", KeyCode::KeyQ));
        // AZERTY swaps the two.
        assert!(quits(command, "q", KeyCode::KeyA));
        assert!(!quits(command, "a", KeyCode::KeyQ));
        for held in [ModifiersState::empty(), ModifiersState::CONTROL, command | ModifiersState::SHIFT] {
            assert!(!quits(held, "q", KeyCode::KeyQ));
        }
    }
}
