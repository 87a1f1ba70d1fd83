//! The window and its event loop.

mod session;

use std::sync::Arc;
use std::time::{Duration, Instant};

use session::{Session, Source};
use voxcade_render::{Quality, Renderer, Screen};
use voxcade_sim::Playback;
use winit::application::ApplicationHandler;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::PhysicalKey;
use winit::window::{Fullscreen, Window, WindowId};

use crate::controls::Action;
use crate::run::Run;
use crate::stage::Stage;
use crate::{Failure, Report};

/// The shortest time between pictures, for displays that do not make us wait; and the same while paused.
const FRAME_TIMES: [Duration; 2] = [Duration::from_millis(3), Duration::from_millis(50)];

pub fn play(run: Run) -> Result<Report, Failure> {
    open(Source::Live(Box::new(run)))
}

pub fn watch(playback: Playback) -> Result<Report, Failure> {
    open(Source::Recorded(Box::new(playback)))
}

fn open(source: Source) -> Result<Report, Failure> {
    let no_display = |_| {
        Failure("there is no display to open a window on; `voxcade sim --autopilot --screenshot FILE` plays without one".to_owned())
    };
    let events = EventLoop::new().map_err(no_display)?;
    let mut app = App {
        session: Session::new(source),
        output: None,
        title: String::new(),
        last_frame: Instant::now(),
        failure: None,
    };
    let ended = events.run_app(&mut app);
    // A game that never came up leaves the save as it was.
    let finished = if app.title.is_empty() { Ok(()) } else { app.session.finish() };
    app.failure
        .or(app.session.fault.map(Failure))
        .map_or(Ok(()), Err)
        .and(finished)
        .and(ended.map_err(Failure::from))
        .map(|()| Report::default())
}

struct Output {
    stage: Stage,
    screen: Screen,
    window: Arc<Window>,
}

struct App {
    session: Session,
    output: Option<Output>,
    /// Empty until the first picture.
    title: String,
    last_frame: Instant,
    failure: Option<Failure>,
}

impl App {
    /// Makes the window if there is none, and all that draws to it.
    fn connect(&mut self, events: &ActiveEventLoop) -> Result<(), Failure> {
        let attributes = Window::default_attributes()
            .with_title(self.session.title())
            .with_inner_size(winit::dpi::LogicalSize::new(1280, 720));
        let window = match self.output.take().map(|output| output.window) {
            Some(window) => window,
            None => Arc::new(events.create_window(attributes)?),
        };
        window.set_cursor_visible(false);
        let screen = Screen::new(events.owned_display_handle(), window.clone())?;
        let quality = if screen.gpu.is_software() { Quality::Low } else { Quality::High };
        self.output = Some(Output {
            stage: Stage::new(Renderer::new(&screen.gpu, screen.format(), quality)),
            screen,
            window,
        });
        self.session.open_audio();
        self.last_frame = Instant::now();
        Ok(())
    }

    fn act(&mut self, action: Action, events: &ActiveEventLoop) -> Result<(), Failure> {
        if let (Action::Fullscreen, Some(Output { window, .. })) = (action, &self.output) {
            window.set_fullscreen(window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)));
        } else if self.session.act(action)? {
            events.exit();
        }
        Ok(())
    }

    fn frame(&mut self, events: &ActiveEventLoop) -> Result<(), Failure> {
        if self.output.as_ref().is_some_and(|output| output.screen.is_lost()) {
            self.connect(events)?;
        }
        self.session.controls.poll().into_iter().try_for_each(|action| self.act(action, events))?;
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        let share = self.session.advance(elapsed.as_secs_f32());
        let (Some(Output { stage, screen, window }), session) = (&mut self.output, &self.session) else {
            return Ok(());
        };
        if std::mem::replace(&mut self.title, session.title()) != self.title {
            window.set_title(&self.title);
        }
        screen.present(window.inner_size().into(), |picture, size| {
            stage.compose(session.world(), &session.show, share, session.caption(), size);
            stage.renderer.draw(&stage.frame, picture, size);
        });
        Ok(())
    }

    fn stop_on(&mut self, result: Result<(), Failure>, events: &ActiveEventLoop) {
        if let Err(failure) = result {
            self.failure.get_or_insert(failure);
            events.exit();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let result = self.connect(events);
        self.stop_on(result, events);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let mut result = Ok(());
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::Focused(is_focused) => self.session.set_focus(is_focused),
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, .. },
                is_synthetic: false,
                ..
            } => {
                result = self
                    .session
                    .controls
                    .key(key, state.is_pressed())
                    .map_or(Ok(()), |action| self.act(action, events));
            }
            WindowEvent::RedrawRequested if !events.exiting() => result = self.frame(events),
            _ => {}
        }
        self.stop_on(result, events);
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let due = self.last_frame + FRAME_TIMES[usize::from(self.session.is_paused)];
        if Instant::now() >= due {
            self.output.iter().for_each(|output| output.window.request_redraw());
        }
        events.set_control_flow(ControlFlow::WaitUntil(due.max(Instant::now() + FRAME_TIMES[0])));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go before the display that it is on.
        self.output = None;
    }
}
