//! The window or canvas, and its event loop.

mod events;
mod measure;
mod output;
mod overlay;
#[cfg(target_family = "wasm")]
mod page;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

pub use events::Events;
use output::Output;
pub use overlay::Overlay;
use voxcade_render::{GpuError, WindowSurface};
use web_time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Fullscreen, Window, WindowAttributes, WindowId};

use crate::app::App;
use crate::failure::Failure;
use crate::platform::{self, IS_BROWSER};
use crate::quitting::QuitKeys;

/// The shortest time between pictures, for displays that do not make us wait.
const FRAME_TIME: Duration = Duration::from_millis(3);
const PAUSED_FRAME_TIME: Duration = Duration::from_millis(30);

struct Shell {
    app: App,
    overlay: Option<Box<dyn Overlay>>,
    window: Option<Arc<Window>>,
    /// Where a screen arrives. A browser makes one in its own time.
    arrival: Rc<RefCell<Option<Result<WindowSurface, GpuError>>>>,
    output: Option<Output>,
    events: Events,
    quit_keys: QuitKeys,
    has_drawn: bool,
    has_audio: bool,
    is_fullscreen: bool,
    last_frame: Instant,
    failure: Option<Failure>,
}

/// Plays until the player quits. In a browser it returns at once, and the game goes on.
pub fn open(
    app: impl FnOnce() -> Result<App, Failure>,
    overlay: Option<Box<dyn Overlay>>,
) -> Result<(), Failure> {
    let Ok(event_loop) = crate::quitting::event_loop() else {
        return Err(Failure::new(
            "there is no display to open a window on; `voxcade sim --autopilot --screenshot FILE` plays without one",
        ));
    };
    let app = app()?;
    #[cfg(target_family = "wasm")]
    let app = page::prepared(app);
    let shell = Shell {
        app,
        overlay,
        window: None,
        arrival: Rc::default(),
        output: None,
        events: Events::default(),
        quit_keys: QuitKeys::default(),
        has_drawn: false,
        has_audio: false,
        is_fullscreen: false,
        last_frame: Instant::now(),
        failure: None,
    };
    shell.run(event_loop)
}

fn attributes(title: String) -> WindowAttributes {
    let attributes = Window::default_attributes().with_title(title);
    // winit keeps one name, which is the app id on Wayland and the class on X11.
    #[cfg(target_os = "linux")]
    let attributes = {
        let name = platform::shipped_name().unwrap_or("voxcade");
        winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, name, name)
    };
    #[cfg(not(target_family = "wasm"))]
    return attributes
        .with_inner_size(winit::dpi::LogicalSize::new(1280, 720))
        .with_theme(Some(winit::window::Theme::Dark))
        .with_window_icon(platform::window_icon());
    #[cfg(target_family = "wasm")]
    return winit::platform::web::WindowAttributesExtWebSys::with_canvas(
        attributes,
        Some(platform::page::canvas()),
    );
}

impl Shell {
    #[cfg(not(target_family = "wasm"))]
    fn run(mut self, event_loop: EventLoop<()>) -> Result<(), Failure> {
        let ended = event_loop.run_app(&mut self);
        match self.failure {
            Some(failure) => Err(failure),
            None => Ok(ended?),
        }
    }

    #[cfg(target_family = "wasm")]
    fn run(self, event_loop: EventLoop<()>) -> Result<(), Failure> {
        winit::platform::web::EventLoopExtWebSys::spawn_app(event_loop, self);
        Ok(())
    }

    /// Makes the window if there is none, and asks for a screen on it.
    fn connect(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Failure> {
        self.output = None;
        let window = match &self.window {
            Some(window) => window.clone(),
            None => Arc::new(event_loop.create_window(attributes(self.app.title()))?),
        };
        self.window = Some(window.clone());
        let arrival = self.arrival.clone();
        let screen = WindowSurface::new(event_loop.owned_display_handle(), window.clone());
        let arrive = async move {
            *arrival.borrow_mut() = Some(screen.await);
            window.request_redraw();
        };
        #[cfg(not(target_family = "wasm"))]
        pollster::block_on(arrive);
        #[cfg(target_family = "wasm")]
        wasm_bindgen_futures::spawn_local(arrive);
        Ok(())
    }

    fn frame(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Failure> {
        if self.output.as_ref().is_some_and(|output| output.screen.is_lost()) {
            self.app.lose_focus();
            self.connect(event_loop)?;
        }
        let Some(window) = self.window.clone() else { return Ok(()) };
        if let Some(screen) = self.arrival.take().transpose()? {
            if let Some(overlay) = &mut self.overlay {
                overlay.connect(&window, &screen);
            }
            self.output = Some(Output::new(screen, &self.app));
            self.last_frame = Instant::now();
        }
        let Some(output) = &mut self.output else { return Ok(()) };
        for (name, bytes) in platform::take_dropped_files() {
            self.app.take_file(&name, bytes);
        }
        if !self.has_audio && platform::may_play_sound() {
            self.has_audio = true;
            self.app.open_audio();
        }
        if let Some(overlay) = &mut self.overlay {
            overlay.update(&mut self.app);
        }
        let now = Instant::now();
        let seconds = (now - self.last_frame).as_secs_f32();
        output.adapt(&self.app, seconds);
        self.app.advance(seconds);
        self.last_frame = now;
        // In a browser, the page sees to this.
        if !IS_BROWSER && self.is_fullscreen != self.app.settings.value.fullscreen {
            self.is_fullscreen = self.app.settings.value.fullscreen;
            window.set_fullscreen(self.is_fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        output.show(&mut self.app, &window, self.overlay.as_mut());
        self.events.zoom = Some(output.zoom);
        if let Some(overlay) = &mut self.overlay {
            overlay.shown();
        }
        self.has_drawn = true;
        Ok(())
    }

    fn input(&mut self, event: &WindowEvent) {
        if let (Some(overlay), Some(window)) = (&mut self.overlay, &self.window)
            && overlay.event(window, event)
        {
            return;
        }
        if *event == WindowEvent::Occluded(true) && self.has_drawn {
            self.app.lose_focus();
        }
        self.events.pass_on(event, &mut self.app);
    }

    fn keep_failure(&mut self, result: Result<(), Failure>) {
        if let Err(failure) = result {
            self.failure.get_or_insert(failure);
        }
    }

    fn exit_if_done(&self, event_loop: &ActiveEventLoop) {
        if self.failure.is_some() || self.app.has_quit {
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for Shell {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_none() {
            let connected = self.connect(event_loop);
            self.keep_failure(connected);
        }
        self.exit_if_done(event_loop);
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.app.lose_focus();
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let event = self.quit_keys.translate(event);
        if event == WindowEvent::RedrawRequested && !event_loop.exiting() {
            let drawn = self.frame(event_loop);
            self.keep_failure(drawn);
        } else {
            self.input(&event);
        }
        self.exit_if_done(event_loop);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let due = self.last_frame + if self.app.is_paused() { PAUSED_FRAME_TIME } else { FRAME_TIME };
        // A browser paces the frames itself.
        if let Some(window) = &self.window
            && (IS_BROWSER || Instant::now() >= due)
        {
            window.request_redraw();
        }
        if !IS_BROWSER {
            event_loop.set_control_flow(ControlFlow::WaitUntil(due.max(Instant::now() + FRAME_TIME)));
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // A game that never came up leaves the save as it was.
        if self.has_drawn {
            let finished = self.app.game.finish();
            self.keep_failure(finished);
        }
        #[cfg(target_family = "wasm")]
        if let Some(failure) = &self.failure {
            platform::page::fail(&failure.to_string());
        }
        // The surface must go before the display that it is on.
        self.overlay = None;
        self.output = None;
        self.window = None;
    }
}
