//! Weapons, and the bullet patterns that they run.

use glam::{Vec3, Vec3Swizzles};
use voxcade_defs::components::{PatternRun, Trigger, Weapon};
use voxcade_defs::{Aim, ComponentKind, EntityId, PatternStep, Scaling};

use crate::content::{Instruction, Program};
use crate::space::{bounded, facing, heading, wrapped};
use crate::world::Recipe;
use crate::{Input, TICK, World, count_down};

/// The most instructions that one weapon may run in one tick.
const MAX_INSTRUCTIONS: usize = 1 << 20;

pub fn fire(world: &mut World) {
    let content = world.content.clone();
    for id in world.tables.weapon.ids().to_vec() {
        let Some(mut weapon) = world.tables.weapon.get(id).filter(|_| world.is_active(id)).cloned() else {
            continue;
        };
        let mut run = weapon.run.take();
        if run.is_none()
            && count_down(&mut weapon.delay)
            && weapon.enabled
            && is_triggered(world, id, &mut weapon)
        {
            let scaled = weapon.trigger != Trigger::Player && !is_players(world, id);
            run = Some(PatternRun { pattern: weapon.pattern.clone(), scaled, ..PatternRun::default() });
        }
        if let Some((program, run)) =
            run.and_then(|run| Some((content.patterns.get(&run.pattern.hash())?, run)))
        {
            let scaling = if run.scaled && program.scaled {
                content.game.scaling(world.progress.difficulty)
            } else {
                Scaling::default()
            };
            weapon.run = Shooter { world, id, weapon: &mut weapon, run, scaling }.advance(program);
            if weapon.run.is_none() {
                weapon.delay = (weapon.cooldown + weapon.jitter * world.random().unit()) / scaling.fire_rate;
            }
        }
        world.tables.weapon.update(id, weapon);
    }
}

/// Whether an entity is a player, is part of one, or was spawned by either.
fn is_players(world: &World, id: EntityId) -> bool {
    let is_part = |id: EntityId| world.lineage(id).any(|(id, _)| world.tables.player_control.has(id));
    is_part(id) || world.lineage(id).any(|(_, identity)| is_part(identity.owner))
}

fn is_triggered(world: &World, id: EntityId, weapon: &mut Weapon) -> bool {
    match weapon.trigger {
        Trigger::Auto => world.position(id).xz().abs().cmple(world.half_field()).all(),
        Trigger::Player => world.scratch.input.buttons & Input::FIRE != 0,
        Trigger::Formation => std::mem::take(&mut weapon.ordered),
        Trigger::Once => std::mem::replace(&mut weapon.spent, (*weapon.pattern).clone()) != weapon.spent,
    }
}

struct Shooter<'a> {
    world: &'a mut World,
    id: EntityId,
    weapon: &'a mut Weapon,
    run: PatternRun,
    scaling: Scaling,
}

/// The part of a `[rate, seconds left]` that falls into this tick.
fn spend([rate, left]: &mut [f32; 2]) -> f32 {
    let time = left.clamp(0.0, TICK);
    *left -= time;
    *rate * time
}

impl Shooter<'_> {
    /// Runs the pattern for one tick, and returns the run unless it is over.
    fn advance(mut self, program: &Program) -> Option<PatternRun> {
        if self.run.turning[1] > 0.0 {
            self.world.turn(self.id, spend(&mut self.run.turning));
        }
        if self.run.accelerating[1] > 0.0 {
            let change = spend(&mut self.run.accelerating);
            self.accelerate(change);
        }
        count_down(&mut self.run.wait);
        for _ in 0..MAX_INSTRUCTIONS {
            let next = program.instructions.get(self.run.next as usize);
            let Some(instruction) = next.filter(|_| {
                self.run.wait <= 0.0
                    && self.world.identities.has(self.id)
                    && self.world.scratch.fault.is_none()
            }) else {
                let goes_on = next.is_some()
                    || self.run.wait > 0.0
                    || self.run.turning[1] > 0.0
                    || self.run.accelerating[1] > 0.0;
                return goes_on.then_some(self.run);
            };
            self.run.next += 1;
            match instruction {
                Instruction::Step(step) => self.perform(step),
                Instruction::Open(rounds) => self.run.repeats.push(*rounds),
                Instruction::Close(start) => {
                    if let Some(left @ 2..) = self.run.repeats.pop() {
                        self.run.repeats.push(left - 1);
                        self.run.next = *start;
                    }
                }
            }
        }
        self.world
            .fail(format!("the pattern `{}` ran {MAX_INSTRUCTIONS} steps without a wait", *self.run.pattern));
        None
    }

    fn perform(&mut self, step: &PatternStep) {
        let is_gradual = step.over >= TICK;
        match (step.wait, step.turn, step.accelerate.map(|change| change * self.scaling.bullet_speed)) {
            (Some(seconds), ..) => self.run.wait = seconds / self.scaling.fire_rate,
            (_, Some(degrees), _) if is_gradual => self.run.turning = [degrees / step.over, step.over],
            (_, Some(degrees), _) => self.world.turn(self.id, degrees),
            (.., Some(change)) if is_gradual => self.run.accelerating = [change / step.over, step.over],
            (.., Some(change)) => self.accelerate(change),
            _ => self.volley(step),
        }
    }

    fn accelerate(&mut self, change: f32) {
        let forward =
            facing(self.world.tables.transform.get(self.id).map_or(0.0, |transform| transform.rotation.y));
        let velocity =
            self.world.tables.linear_velocity.get(self.id).map(|own| own.velocity).unwrap_or_default();
        let wanted = velocity.normalize_or(forward) * (velocity.length() + change).max(0.0);
        self.world.tables.of_mut(ComponentKind::LinearVelocity).ensure(self.id);
        if let Some(own) = self.world.tables.linear_velocity.get_mut(self.id) {
            own.velocity = bounded(wanted);
        }
    }

    fn volley(&mut self, step: &PatternStep) {
        let world = &mut *self.world;
        let muzzle =
            world.pose(self.id).then(world.attachment(self.id, &self.weapon.muzzle).unwrap_or_default());
        let forward = heading(muzzle.rotation * Vec3::NEG_Z);
        let base = match step.aim {
            Aim::Forward => forward,
            Aim::Player => world
                .nearest_player(muzzle.position)
                .map_or(forward, |player| heading(player - muzzle.position)),
            Aim::Absolute => 0.0,
            Aim::Sequence => self.weapon.last_angle,
        };
        self.weapon.last_angle = wrapped(base + step.angle);
        let middle = self.weapon.last_angle + step.jitter * world.random().between(-1.0, 1.0);
        let count = if step.count > 2 {
            ((step.count as f32 * self.scaling.bullet_count + 0.5) as u32).max(2)
        } else {
            step.count
        };
        let (prefab, is_ring) =
            (if step.split.is_empty() { &step.fire } else { &step.split }, step.spread >= 360.0);
        for index in (0..count).filter(|_| !prefab.is_empty()) {
            let place = index as f32 - (count - 1) as f32 / 2.0;
            let angle = middle
                + if is_ring {
                    360.0 * index as f32 / count as f32
                } else {
                    step.spread * place / (count - 1).max(1) as f32
                };
            let shift = muzzle.position + facing(middle + 90.0) * step.gap * place;
            let Some(shot) = world.spawn(Recipe { shift, ..Recipe::of(prefab, self.id) }) else { return };
            world.turn(shot, angle);
            world.add_velocity(shot, facing(angle) * step.speed * self.scaling.bullet_speed);
            if !step.pattern.is_empty() {
                world.tables.of_mut(ComponentKind::Weapon).ensure(shot);
                let run = PatternRun {
                    pattern: step.pattern.clone(),
                    scaled: self.run.scaled,
                    ..PatternRun::default()
                };
                if let Some(weapon) = world.tables.weapon.get_mut(shot) {
                    (weapon.run, weapon.last_angle) = (Some(run.clone()), angle);
                }
            }
        }
        world.play(&step.sound, 1.0);
        if !step.split.is_empty() {
            world.despawn(self.id);
        }
    }
}
