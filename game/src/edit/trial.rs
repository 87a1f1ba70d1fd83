//! "Play from here": the real game, in the editor's window.

use std::time::Instant;

use voxcade_editor::Editor;
use voxcade_render::WindowSurface;
use voxcade_sim::World;
use winit::event::WindowEvent;
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::Window;

use crate::app::App;
use crate::failure::Failure;
use crate::notices::notice;
use crate::packs::{OpenPack, PackSource, Packs};
use crate::run::Run;
use crate::session::Source;
use crate::stage::{Governor, Stage};
use crate::window::Events;

pub struct Trial {
    app: App,
    events: Events,
    first_tick: u32,
    last_frame: Instant,
}

/// What draws trials. It is kept from one to the next, with all that it has uploaded.
pub struct TrialOutput {
    stage: Stage,
    governor: Governor,
}

impl TrialOutput {
    pub fn new(screen: &WindowSurface) -> Self {
        let governor = Governor::new(screen.gpu.is_software());
        Self { stage: Stage::new(&screen.gpu, screen.format(), governor.tier()), governor }
    }
}

pub fn is_way_back(event: &WindowEvent) -> bool {
    let WindowEvent::KeyboardInput { event: key, is_synthetic: false, .. } = event else { return false };
    key.state.is_pressed()
        && !key.repeat
        && matches!(key.physical_key, PhysicalKey::Code(KeyCode::F5 | KeyCode::Escape))
}

impl Trial {
    pub fn start(world: World) -> Result<Self, Failure> {
        let source = |pack| PackSource::Dropped(OpenPack { pack, name: "the edited pack".into() });
        let packs =
            Packs { base: world.content().packs().iter().cloned().map(source).collect(), mods: Vec::new() };
        let first_tick = world.progress.tick;
        let mut run = Run::new(world);
        run.is_dev = true;
        let mut app = App::new(packs, Some(Source::Live(Box::new(run))))?;
        if let Some(run) = app.game.session.run_mut() {
            run.stop_auto_recording();
        }
        app.open_audio();
        notice("F5 or Esc goes back to the editor.");
        Ok(Self { app, events: Events::default(), first_tick, last_frame: Instant::now() })
    }

    pub fn pass_on(&mut self, event: &WindowEvent) {
        self.events.pass_on(event, &mut self.app);
    }

    pub fn frame(&mut self, window: &Window, screen: &mut WindowSurface, output: &mut TrialOutput) {
        let seconds = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f32();
        let TrialOutput { stage, governor } = output;
        if !self.app.is_paused() {
            governor.observe(seconds);
        }
        stage.set_tier(governor.tier());
        self.app.advance(seconds);
        screen.present(window.inner_size().into(), |picture, size| {
            self.app.compose(stage, size);
            stage.renderer.draw(&stage.frame, picture, size);
            window.pre_present_notify();
        });
    }

    pub fn title(&self) -> String {
        self.app.title()
    }

    /// Whether the player has left the level by a menu.
    pub fn is_over(&self) -> bool {
        self.app.has_quit || self.app.game.session.run().is_none()
    }

    /// Gives the editor what was played, unless the stage was started again on the way.
    pub fn finish(self, editor: &mut Editor) {
        if let Some(run) = self.app.game.session.run()
            && self.first_tick + run.log.inputs.len() as u32 == run.world.progress.tick
        {
            editor.keep_play(self.first_tick, &run.log.inputs);
            editor.notice = Some("Choose \"My last run\" to scrub through what you played.".to_owned());
        }
    }
}
