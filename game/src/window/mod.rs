//! The window or canvas, and its event loop.

mod events;
mod output;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use glam::Vec2;
use output::Output;
use voxcade_render::{GpuError, Screen};
use web_time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use crate::Failure;
use crate::app::App;
use crate::stage::Stage;

/// The shortest time between pictures, for displays that do not make us wait; and the same while paused.
const FRAME_TIMES: [Duration; 2] = [Duration::from_millis(3), Duration::from_millis(30)];

/// Something that lies over the game and may act on it.
pub trait Overlay {
    /// Called for each new window or device.
    fn connect(&mut self, window: &Window, screen: &Screen);
    /// Hears of an event first, and says whether the game must not.
    fn event(&mut self, window: &Window, event: &WindowEvent) -> bool;
    /// Called before each frame.
    fn update(&mut self, app: &mut App);
    /// Called when the stage has been drawn to `picture`.
    fn draw(
        &mut self,
        app: &mut App,
        window: &Window,
        stage: &Stage,
        picture: &wgpu::TextureView,
        size: [u32; 2],
    );
    /// Called when the picture is on the screen.
    fn shown(&mut self);
    fn is_open(&self) -> bool;
}

struct Shell {
    app: App,
    overlay: Option<Box<dyn Overlay>>,
    window: Option<Arc<Window>>,
    /// Where a screen arrives. A browser makes one in its own time.
    arrival: Rc<RefCell<Option<Result<Screen, GpuError>>>>,
    output: Option<Output>,
    has_drawn: bool,
    has_audio: bool,
    has_focus: bool,
    mouse: Vec2,
    last_frame: Instant,
    failure: Option<Failure>,
}

/// Plays until the player quits. In a browser it returns at once, and the game goes on.
pub fn open(
    app: impl FnOnce() -> Result<App, Failure>,
    overlay: Option<Box<dyn Overlay>>,
) -> Result<(), Failure> {
    let no_display = |_| {
        Failure("there is no display to open a window on; `voxcade sim --autopilot --screenshot FILE` plays without one".to_owned())
    };
    let events = EventLoop::new().map_err(no_display)?;
    let (window, arrival, output, mouse, failure) = Default::default();
    let [has_drawn, has_audio, has_focus] = [false; 3];
    let (app, last_frame) = (app()?, Instant::now());
    Shell {
        app,
        overlay,
        window,
        arrival,
        output,
        has_drawn,
        has_audio,
        has_focus,
        mouse,
        last_frame,
        failure,
    }
    .run(events)
}

impl Shell {
    #[cfg(not(target_family = "wasm"))]
    fn run(mut self, events: EventLoop<()>) -> Result<(), Failure> {
        let ended = events.run_app(&mut self);
        self.failure.map_or(ended.map_err(Failure::from), Err)
    }

    #[cfg(target_family = "wasm")]
    fn run(self, events: EventLoop<()>) -> Result<(), Failure> {
        winit::platform::web::EventLoopExtWebSys::spawn_app(events, self);
        Ok(())
    }

    /// Makes the window if there is none, and asks for a screen on it.
    fn connect(&mut self, events: &ActiveEventLoop) -> Result<(), Failure> {
        let attributes = Window::default_attributes().with_title(self.app.title());
        #[cfg(not(target_family = "wasm"))]
        let attributes = attributes.with_inner_size(winit::dpi::LogicalSize::new(1280, 720));
        #[cfg(target_family = "wasm")]
        let attributes = winit::platform::web::WindowAttributesExtWebSys::with_canvas(
            attributes,
            Some(crate::web::page::canvas()),
        );
        self.output = None;
        let window =
            self.window.clone().map_or_else(|| events.create_window(attributes).map(Arc::new), Ok)?;
        let (arrival, screen) =
            (self.arrival.clone(), Screen::new(events.owned_display_handle(), window.clone()));
        self.window = Some(window.clone());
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

    fn frame(&mut self, events: &ActiveEventLoop) -> Result<(), Failure> {
        if self.output.as_ref().is_some_and(|output| output.screen.is_lost()) {
            self.app.lose_focus();
            self.connect(events)?;
        }
        let Some(window) = self.window.clone() else { return Ok(()) };
        if let Some(screen) = self.arrival.take().transpose()? {
            self.overlay.iter_mut().for_each(|overlay| overlay.connect(&window, &screen));
            (self.output, self.last_frame) = (Some(Output::new(screen, &self.app)), Instant::now());
        }
        let Some(output) = &mut self.output else { return Ok(()) };
        #[cfg(target_family = "wasm")]
        let may_sound = crate::web::serve(&mut self.app);
        #[cfg(not(target_family = "wasm"))]
        let may_sound = true;
        if may_sound && !std::mem::replace(&mut self.has_audio, true) {
            self.app.open_audio();
        }
        self.overlay.iter_mut().for_each(|overlay| overlay.update(&mut self.app));
        self.app.advance(std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f32());
        output.show(&mut self.app, &window, self.overlay.as_mut());
        self.overlay.iter_mut().for_each(|overlay| overlay.shown());
        self.has_drawn = true;
        Ok(())
    }

    fn stop_on(&mut self, result: Result<(), Failure>, events: &ActiveEventLoop) {
        self.failure = self.failure.take().or(result.err());
        if self.failure.is_some() || self.app.is_done {
            events.exit();
        }
    }
}

impl ApplicationHandler for Shell {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let result = if self.window.is_none() { self.connect(events) } else { Ok(()) };
        self.stop_on(result, events);
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.app.lose_focus();
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let result = match event {
            WindowEvent::RedrawRequested if !events.exiting() => self.frame(events),
            event => {
                self.hear(&event);
                Ok(())
            }
        };
        self.stop_on(result, events);
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let due = self.last_frame + FRAME_TIMES[usize::from(self.app.is_paused())];
        // A browser paces the frames itself.
        if Instant::now() >= due || cfg!(target_family = "wasm") {
            self.window.iter().for_each(|window| window.request_redraw());
        }
        if cfg!(not(target_family = "wasm")) {
            events.set_control_flow(ControlFlow::WaitUntil(due.max(Instant::now() + FRAME_TIMES[0])));
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // A game that never came up leaves the save as it was.
        let finished = if self.has_drawn { self.app.finish() } else { Ok(()) };
        self.failure = self.failure.take().or(finished.err());
        #[cfg(target_family = "wasm")]
        self.failure.iter().for_each(|failure| crate::web::page::fail(&failure.0));
        // The surface must go before the display that it is on.
        (self.overlay, self.output, self.window) = (None, None, None);
    }
}
