//! The thread that plays a level from its start to its end, and then with other seeds.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;

use glam::{Vec2, Vec3Swizzles};
use voxcade_defs::EntityId;
use voxcade_sim::{Cause, Content, Fault, Input, Outcome, Setup, TICK_RATE, World, autopilot, ticks};

use super::scene::{Keyframe, Moment, Pilot, Scene};

/// The fewest ticks between keyframes.
pub const KEYFRAME_TICKS: u32 = TICK_RATE;
/// A crowded level has them further apart, by a tick for so many entities.
const ENTITIES_PER_TICK: usize = 40;
/// Ticks between two counts of the shots.
pub const SAMPLE_TICKS: u32 = 15;
/// A level is played on for this long when it is over, which leaves room to add to it.
const TAIL: u32 = 20 * TICK_RATE;
/// It is given up after so long in one wait, or past its last event.
const PATIENCE: u32 = 300 * TICK_RATE;
const LONGEST_RUN: u32 = 3600 * TICK_RATE;
/// How many seeds the deaths are counted over.
pub const SEEDS: u32 = 12;
/// The autopilot hardly ever dies, so for that count it chooses a move only every so many ticks.
const REFLEX: u32 = 16;

#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    Cleared,
    Lost,
    /// A wait was never cleared.
    Stuck,
    /// It has no end of its own.
    Endless,
    Fault(Fault),
}

/// What became of an entity.
#[derive(Clone, Copy, Debug)]
pub struct Fate {
    pub entity: EntityId,
    /// The index of the event that made the entity itself.
    pub event: Option<usize>,
    pub moment: Moment,
    pub cause: Cause,
}

/// What has happened since the last stretch.
#[derive(Default)]
pub struct Stretch {
    /// The level's clock after each tick.
    pub clocks: Vec<u32>,
    pub shots: Vec<u32>,
    pub fates: Vec<Fate>,
    pub keyframe: Option<Keyframe>,
}

pub enum Report {
    /// `None` if there was none to make, or it failed.
    Sketch(Option<Keyframe>),
    Stretch(Stretch),
    /// With the tick at which it came.
    Ended(Ending, u32),
    /// Where the players lost a life, with one more seed.
    Deaths(Vec<Moment>),
}

/// A guess at one moment, from a keyframe of earlier content. It comes long before the run gets there.
pub struct SketchOrder {
    pub from: Arc<Keyframe>,
    pub moment: Moment,
    /// Also if the moment has not come by then.
    pub last_tick: u32,
}

pub struct Runner {
    pub content: Arc<Content>,
    pub pilot: Pilot,
    pub reports: Sender<Report>,
    pub is_dropped: Arc<AtomicBool>,
}

impl Runner {
    pub fn run(self, sketch: Option<SketchOrder>) {
        self.report(Report::Sketch(sketch.and_then(|order| self.sketch(&order).ok())));
        let mut stretch = Stretch::default();
        let mut reached = 0;
        let ended = self.play(&self.pilot.setup, |scene| {
            scene.step(&self.pilot)?;
            reached = scene.tick();
            self.note(scene, &mut stretch);
            Ok(())
        });
        self.report(Report::Stretch(stretch));
        let (ending, tick) = ended.unwrap_or_else(|fault| (Ending::Fault(fault), reached));
        self.report(Report::Ended(ending, tick));
        for seed in 1..=SEEDS {
            self.report(Report::Deaths(self.deaths(seed.into())));
        }
    }

    fn report(&self, report: Report) {
        self.reports.send(report).ok();
    }

    fn is_wanted(&self) -> bool {
        !self.is_dropped.load(Ordering::Relaxed)
    }

    fn sketch(&self, order: &SketchOrder) -> Result<Keyframe, Fault> {
        let mut scene = order.from.thaw(None).reloaded(&self.content)?;
        while self.is_wanted() && scene.tick() < order.last_tick && !has_reached(&scene, order.moment) {
            scene.step(&self.pilot)?;
        }
        Ok(scene.keyframe())
    }

    /// Calls `step` until there is no more to see, and says how and when the level ended.
    fn play(
        &self,
        setup: &Setup,
        mut step: impl FnMut(&mut Scene) -> Result<(), Fault>,
    ) -> Result<(Ending, u32), Fault> {
        let mut scene = Scene::start(&self.content, setup)?;
        let events = scene.world.level().events.iter();
        let last_event =
            events.map(|own| ticks(own.time + own.interval * own.count as f32)).max().unwrap_or(0);
        let mut ended: Option<(Ending, u32)> = None;
        while self.is_wanted() && scene.tick() < LONGEST_RUN {
            step(&mut scene)?;
            let progress = &scene.world.progress;
            let patience = if progress.has_player { PATIENCE } else { TAIL };
            match (&ended, progress.outcome) {
                (Some((_, tick)), _) if progress.tick >= tick + TAIL => break,
                (Some(_), _) => {}
                (None, Outcome::Cleared) => ended = Some((Ending::Cleared, progress.tick)),
                (None, Outcome::Lost) => ended = Some((Ending::Lost, progress.tick)),
                _ if scene.moment().waited > patience => return Ok((Ending::Stuck, progress.tick)),
                _ if progress.clock > last_event.saturating_add(patience) => break,
                _ => {}
            }
        }
        Ok(ended.unwrap_or((Ending::Endless, scene.tick())))
    }

    fn note(&self, scene: &mut Scene, stretch: &mut Stretch) {
        stretch.clocks.push(scene.world.progress.clock);
        if scene.tick().is_multiple_of(SAMPLE_TICKS) {
            stretch.shots.push(shots_on_field(&scene.world));
        }
        for &(entity, cause) in &scene.world.journal().ended {
            let event = scene.event_that_made(entity);
            if event.is_some() || cause.is_violent() {
                stretch.fates.push(Fate { entity, event, moment: scene.moment(), cause });
            }
        }
        let spacing = scene.world.entities.identities.ids().len() / ENTITIES_PER_TICK;
        if scene.tick() == 1 || stretch.clocks.len() >= spacing.max(KEYFRAME_TICKS as usize) {
            stretch.keyframe = Some(scene.keyframe());
            self.report(Report::Stretch(std::mem::take(stretch)));
        }
    }

    fn deaths(&self, seed: u64) -> Vec<Moment> {
        let mut deaths = Vec::new();
        let mut input = Input::default();
        // A fault with another seed only ends its count.
        _ = self.play(&Setup { seed, ..self.pilot.setup.clone() }, |scene| {
            if scene.tick().is_multiple_of(REFLEX) {
                input = autopilot(&scene.world);
            }
            let before = scene.world.progress.tally.deaths;
            scene.step_with(input)?;
            if scene.world.progress.tally.deaths > before {
                deaths.push(scene.moment());
            }
            Ok(())
        });
        deaths
    }
}

fn has_reached(scene: &Scene, moment: Moment) -> bool {
    scene.tick() > 0 && scene.moment() >= moment
}

/// Those that can hit a player. Enemies that hurt by ramming are not shots.
fn shots_on_field(world: &World) -> u32 {
    let entities = &world.entities;
    let tables = &entities.tables;
    let players = tables.player_control.ids().iter().filter_map(|&id| tables.target_handler.get(id));
    let layers = players.fold(0, |layers, target| layers | target.collider_mask);
    let reach = Vec2::from(world.level().field) / 2.0;
    let shots =
        tables.projectile.iter().filter(|(_, shot)| shot.hits > 0 && shot.collider_mask & layers != 0);
    shots.filter(|&(id, _)| entities.position(id).xz().abs().cmple(reach).all()).count() as u32
}
