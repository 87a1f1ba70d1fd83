//! The level editor's window. The editor itself is the crate `voxcade-editor`.

mod studio;
mod trial;

use std::sync::Arc;
use std::time::{Duration, Instant};

use studio::{Studio, StudioHost};
use trial::{Trial, TrialOutput};
use voxcade_editor::Editor;
use voxcade_editor::ui::Panels;
use voxcade_render::WindowSurface;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::{Theme, Window, WindowId};

use crate::dev::EguiLayer;
use crate::failure::Failure;
use crate::quitting::{self, QuitKeys};

#[cfg(target_os = "linux")]
const APP_ID: &str = "voxcade-editor";
const WINDOW_SIZE: LogicalSize<f64> = LogicalSize::new(1440.0, 900.0);
/// The shortest time between pictures, for displays that do not make us wait, and the longest.
const FRAME_TIMES: [Duration; 2] = [Duration::from_millis(3), Duration::from_secs(1)];

struct Shell {
    panels: Panels,
    window: Option<Arc<Window>>,
    output: Option<Output>,
    trial: Option<Trial>,
    quit_keys: QuitKeys,
    next_frame: Instant,
    title: String,
    failure: Option<Failure>,
}

/// All that goes with a graphics device.
struct Output {
    egui: EguiLayer,
    studio: Studio,
    trial: Option<TrialOutput>,
    screen: WindowSurface,
}

/// Edits until the window is closed. Nothing is unsaved then, so nothing is asked.
pub fn open(editor: Editor) -> Result<(), Failure> {
    let event_loop =
        quitting::event_loop().map_err(|_| Failure::new("there is no display to open the editor on"))?;
    let mut shell = Shell {
        panels: Panels::new(editor),
        window: None,
        output: None,
        trial: None,
        quit_keys: QuitKeys::default(),
        next_frame: Instant::now(),
        title: String::new(),
        failure: None,
    };
    let ended = event_loop.run_app(&mut shell);
    match shell.failure {
        Some(failure) => Err(failure),
        None => Ok(ended?),
    }
}

fn create_window(event_loop: &ActiveEventLoop) -> Result<Window, Failure> {
    let mut size = WINDOW_SIZE;
    if let Some(monitor) = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next()) {
        let room: LogicalSize<f64> = monitor.size().to_logical(monitor.scale_factor());
        size = LogicalSize::new(size.width.min(room.width), size.height.min(room.height));
    }
    // Where it fills the screen, the desktop must make room for the title bar.
    let attributes = Window::default_attributes()
        .with_title("voxcade editor")
        .with_theme(Some(Theme::Dark))
        .with_inner_size(size)
        .with_maximized(size != WINDOW_SIZE);
    // X11 takes its class from this too.
    #[cfg(target_os = "linux")]
    let attributes =
        winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, APP_ID, APP_ID);
    Ok(event_loop.create_window(attributes)?)
}

impl Shell {
    /// Makes the window if there is none, and a screen on it.
    fn connect(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Failure> {
        self.output = None;
        let window = match &self.window {
            Some(window) => window.clone(),
            None => self.window.insert(Arc::new(create_window(event_loop)?)).clone(),
        };
        let screen =
            pollster::block_on(WindowSurface::new(event_loop.owned_display_handle(), window.clone()))?;
        let egui = EguiLayer::new(&window, &screen);
        self.panels.install(egui.context());
        self.output = Some(Output { egui, studio: Studio::new(&screen.gpu), trial: None, screen });
        Ok(())
    }

    fn frame(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Failure> {
        if self.output.as_ref().is_none_or(|output| output.screen.is_lost()) {
            self.connect(event_loop)?;
        }
        let (Some(window), Some(output)) = (self.window.clone(), &mut self.output) else { return Ok(()) };
        let [shortest, longest] = FRAME_TIMES;
        let mut wait = shortest;
        if let Some(trial) = &mut self.trial {
            let trial_output = output.trial.get_or_insert_with(|| TrialOutput::new(&output.screen));
            trial.frame(&window, &mut output.screen, trial_output);
        } else {
            let Output { egui, studio, screen, .. } = output;
            screen.present(window.inner_size().into(), |picture, size| {
                wait = egui.paint(&window, picture, size, |ui, renderer| {
                    self.panels.show(ui, &mut StudioHost { studio, renderer });
                });
                window.pre_present_notify();
            });
        }
        self.next_frame = Instant::now() + wait.clamp(shortest, longest);
        match output.studio.world_to_play.take().map(Trial::start) {
            Some(Ok(trial)) => self.trial = Some(trial),
            Some(Err(failure)) => self.panels.editor.notice = Some(failure.to_string()),
            None if self.trial.as_ref().is_some_and(Trial::is_over) => self.end_trial(),
            None => {}
        }
        let title = self.trial.as_ref().map_or_else(|| self.panels.title(), Trial::title);
        if title != self.title {
            window.set_title(&title);
            self.title = title;
        }
        Ok(())
    }

    fn end_trial(&mut self) {
        if let Some(trial) = self.trial.take() {
            trial.finish(&mut self.panels.editor);
        }
    }

    fn input(&mut self, event: &WindowEvent) {
        let (Some(window), Some(output)) = (&self.window, &mut self.output) else { return };
        // In a trial egui still hears what is let go, or it would think the key that started it held.
        let is_for_egui = match event {
            _ if self.trial.is_none() => true,
            WindowEvent::KeyboardInput { event: key, .. } => !key.state.is_pressed(),
            _ => matches!(event, WindowEvent::ModifiersChanged(_)),
        };
        output.egui.handle_event(window, event, is_for_egui);
        match &mut self.trial {
            Some(_) if trial::is_way_back(event) => self.end_trial(),
            Some(trial) => trial.pass_on(event),
            None => {}
        }
        self.next_frame = self.next_frame.min(Instant::now() + FRAME_TIMES[0]);
    }

    fn draw_or_exit(&mut self, event_loop: &ActiveEventLoop) {
        if let Err(failure) = self.frame(event_loop) {
            self.failure = Some(failure);
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for Shell {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.draw_or_exit(event_loop);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let event = self.quit_keys.translate(event);
        match event {
            _ if event_loop.exiting() => {}
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => self.draw_or_exit(event_loop),
            _ => self.input(&event),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        match &self.window {
            // Under Wayland, a window that is out of sight waits for that until it is seen again.
            Some(window) if Instant::now() >= self.next_frame => {
                window.request_redraw();
                event_loop.set_control_flow(ControlFlow::wait_duration(FRAME_TIMES[1]));
            }
            _ => event_loop.set_control_flow(ControlFlow::WaitUntil(self.next_frame)),
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // macOS may end the program right after this.
        self.panels.finish();
        // The surface must go before the display that it is on.
        self.output = None;
        self.window = None;
    }
}
