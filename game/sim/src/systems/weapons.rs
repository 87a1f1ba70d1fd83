//! Weapons, and the bullet patterns that they run.

use glam::{Vec2, Vec3, Vec3Swizzles};
use voxcade_defs::components::{PatternRun, Trigger, Weapon};
use voxcade_defs::{Aim, EntityId, PatternStep, Scaling};

use crate::content::{Instruction, Program};
use crate::entities::Entities;
use crate::entities::lifecycle::despawn;
use crate::entities::spawn::{SpawnRequest, spawn};
use crate::input::Input;
use crate::journal::Cause;
use crate::outbox::Outbox;
use crate::progress::Progress;
use crate::random::Random;
use crate::rules::motion::{add_velocity, turn};
use crate::rules::players::{chosen_player, is_part_of_player};
use crate::space::{Pose, bounded, facing, heading, wrapped};
use crate::time::{TICK, count_down};

/// The most instructions that one weapon may run in one tick.
const MAX_INSTRUCTIONS: usize = 1 << 20;

pub fn fire(
    entities: &mut Entities,
    progress: &mut Progress,
    outbox: &mut Outbox,
    input: &Input,
    half_field: Vec2,
) {
    let content = entities.content.clone();
    for id in entities.tables.weapon.ids().to_vec() {
        if !entities.is_active(id) {
            continue;
        }
        let Some(mut weapon) = entities.tables.weapon.get(id).cloned() else { continue };
        let mut run = weapon.run.take();
        if run.is_none()
            && count_down(&mut weapon.delay)
            && weapon.enabled
            && pull_trigger(entities, id, &mut weapon, input, half_field)
        {
            let scaled = weapon.trigger != Trigger::Player && !belongs_to_player(entities, id);
            run = Some(PatternRun { pattern: weapon.pattern.clone(), scaled, ..PatternRun::default() });
        }
        if let Some(run) = run
            && let Some(program) = content.patterns.get(&run.pattern.hash())
        {
            let is_scaled = run.scaled && program.scaled;
            let scaling =
                if is_scaled { content.game.scaling(progress.difficulty) } else { Scaling::default() };
            let tick = progress.tick;
            let random = progress.random();
            weapon.run = Shooter { entities, outbox, random, id, weapon: &mut weapon, run, scaling, tick }
                .advance(program);
            if weapon.run.is_none() {
                weapon.delay =
                    (weapon.cooldown + weapon.jitter * progress.random().unit()) / scaling.fire_rate;
            }
        }
        entities.tables.weapon.update(id, weapon);
    }
}

/// Whether an entity is a player, is part of one, or was spawned by either.
fn belongs_to_player(entities: &Entities, id: EntityId) -> bool {
    is_part_of_player(entities, id)
        || entities.lineage(id).any(|(_, identity)| is_part_of_player(entities, identity.owner))
}

/// Whether a weapon that is ready fires now. An order, or a single shot, is used up.
fn pull_trigger(
    entities: &Entities,
    id: EntityId,
    weapon: &mut Weapon,
    input: &Input,
    half_field: Vec2,
) -> bool {
    match weapon.trigger {
        Trigger::Auto => entities.position(id).xz().abs().cmple(half_field).all(),
        Trigger::Player => {
            let own = input.of(entities.player_of(id));
            if weapon.action.is_empty() {
                own.buttons & Input::FIRE != 0
            } else {
                entities.content.scheme().is_held(&weapon.action, own)
            }
        }
        Trigger::Formation => std::mem::take(&mut weapon.ordered),
        Trigger::Once => {
            let first_time = weapon.spent != *weapon.pattern;
            weapon.spent = (*weapon.pattern).clone();
            first_time
        }
    }
}

/// A weapon in the middle of a pattern.
struct Shooter<'a> {
    entities: &'a mut Entities,
    outbox: &'a mut Outbox,
    random: Random<'a>,
    id: EntityId,
    weapon: &'a mut Weapon,
    run: PatternRun,
    scaling: Scaling,
    tick: u32,
}

fn has_time_left([_, seconds_left]: [f32; 2]) -> bool {
    seconds_left > 0.0
}

/// The part of a gradual turn or acceleration that falls into this tick.
fn spend([rate, seconds_left]: &mut [f32; 2]) -> f32 {
    let time = seconds_left.clamp(0.0, TICK);
    *seconds_left -= time;
    *rate * time
}

impl Shooter<'_> {
    /// Runs the pattern for one tick, and returns the run unless it is over.
    fn advance(mut self, program: &Program) -> Option<PatternRun> {
        if has_time_left(self.run.turning) {
            turn(&mut self.entities.tables, self.id, spend(&mut self.run.turning));
        }
        if has_time_left(self.run.accelerating) {
            let gain = spend(&mut self.run.accelerating);
            self.accelerate(gain);
        }
        count_down(&mut self.run.wait);
        for _ in 0..MAX_INSTRUCTIONS {
            let Some(instruction) = program.instructions.get(self.run.next as usize) else {
                let is_busy = self.run.wait > 0.0
                    || has_time_left(self.run.turning)
                    || has_time_left(self.run.accelerating);
                return is_busy.then_some(self.run);
            };
            let can_go_on =
                self.run.wait <= 0.0 && self.entities.identities.has(self.id) && self.outbox.fault.is_none();
            if !can_go_on {
                return Some(self.run);
            }
            self.run.next += 1;
            match instruction {
                Instruction::Step(step) => self.run_step(step),
                Instruction::Open(rounds) => self.run.repeats.push(*rounds),
                Instruction::Close(start) => {
                    if let Some(left @ 2..) = self.run.repeats.pop() {
                        self.run.repeats.push(left - 1);
                        self.run.next = *start;
                    }
                }
            }
        }
        let pattern = &*self.run.pattern;
        self.outbox.fail(format!("the pattern `{pattern}` ran {MAX_INSTRUCTIONS} steps without a wait"));
        None
    }

    fn run_step(&mut self, step: &PatternStep) {
        let is_gradual = step.over >= TICK;
        if let Some(seconds) = step.wait {
            self.run.wait = seconds / self.scaling.fire_rate;
        } else if let Some(degrees) = step.turn {
            if is_gradual {
                self.run.turning = [degrees / step.over, step.over];
            } else {
                turn(&mut self.entities.tables, self.id, degrees);
            }
        } else if let Some(unscaled) = step.accelerate {
            let gain = unscaled * self.scaling.bullet_speed;
            if is_gradual {
                self.run.accelerating = [gain / step.over, step.over];
            } else {
                self.accelerate(gain);
            }
        } else {
            self.fire_volley(step);
        }
    }

    fn accelerate(&mut self, gain: f32) {
        let tables = &mut self.entities.tables;
        let forward = facing(tables.transform.get(self.id).map_or(0.0, |transform| transform.rotation.y));
        let own = tables.linear_velocity.get_or_add(self.id);
        own.velocity = bounded(own.velocity.normalize_or(forward) * (own.velocity.length() + gain).max(0.0));
    }

    /// The heading of the middle of a volley.
    fn aim(&mut self, step: &PatternStep, muzzle: Pose) -> f32 {
        let forward = heading(muzzle.rotation * Vec3::NEG_Z);
        let base = match step.aim {
            Aim::Forward => forward,
            Aim::Player => chosen_player(self.entities, self.id, muzzle.position, self.tick)
                .map_or(forward, |player| heading(player - muzzle.position)),
            Aim::Absolute => 0.0,
            Aim::Sequence => self.weapon.last_angle,
        };
        self.weapon.last_angle = wrapped(base + step.angle);
        self.weapon.last_angle + step.jitter * self.random.between(-1.0, 1.0)
    }

    fn fire_volley(&mut self, step: &PatternStep) {
        let attachment = self.entities.attachment(self.id, &self.weapon.muzzle).unwrap_or_default();
        let muzzle = self.entities.pose(self.id).then(attachment);
        let middle = self.aim(step, muzzle);
        let prefab = if step.split.is_empty() { &step.fire } else { &step.split };
        let count = if prefab.is_empty() {
            0
        } else if step.count > 2 {
            ((step.count as f32 * self.scaling.bullet_count + 0.5) as u32).max(2)
        } else {
            step.count
        };
        for index in 0..count {
            let place = index as f32 - (count - 1) as f32 / 2.0;
            let aside = if step.spread >= 360.0 {
                360.0 * index as f32 / count as f32
            } else {
                step.spread * place / (count - 1).max(1) as f32
            };
            let shift = muzzle.position + facing(middle + 90.0) * step.gap * place;
            let request = SpawnRequest { shift, ..SpawnRequest::of(prefab, self.id) };
            let Some(shot) = spawn(self.entities, self.outbox, request) else { return };
            self.launch(shot, step, middle + aside);
        }
        self.outbox.play(&step.sound, 1.0);
        if !step.split.is_empty() {
            self.outbox.journal.end(self.id, Cause::Split);
            despawn(self.entities, self.outbox, self.id);
        }
    }

    fn launch(&mut self, shot: EntityId, step: &PatternStep, angle: f32) {
        let tables = &mut self.entities.tables;
        turn(tables, shot, angle);
        add_velocity(tables, shot, facing(angle) * step.speed * self.scaling.bullet_speed);
        if !step.pattern.is_empty() {
            let weapon = tables.weapon.get_or_add(shot);
            let pattern = step.pattern.clone();
            weapon.run = Some(PatternRun { pattern, scaled: self.run.scaled, ..PatternRun::default() });
            weapon.last_angle = angle;
        }
    }
}
