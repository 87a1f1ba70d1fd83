//! A player made of arithmetic. It reads only the state, so a resumed run plays on identically.
//!
//! It picks a place to shoot from, then tries each way of moving for a short while against where the
//! threats are heading, and takes the one that is safest and gets nearest.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles};
use voxcade_defs::EntityId;
use voxcade_defs::components::PlayerControl;

use crate::content::Instruction;
use crate::entities::Entities;
use crate::input::{Input, PlayerInput};
use crate::rules::{carving, objectives, solid};
use crate::systems::formations::marching_speed;
use crate::systems::movement::on_path;
use crate::world::World;

/// Seconds that it looks ahead.
const HORIZON: f32 = 0.7;
/// Units of room that it likes to leave.
const COMFORT: f32 = 0.45;

/// How far a player who can aim likes to stay from an enemy.
const RANGE: f32 = 7.0;

/// The speed of each formation, worked out once for all its members.
type Marches = BTreeMap<EntityId, f32>;

struct Threat {
    position: Vec2,
    velocity: Vec2,
    radius: f32,
}

/// The player that it flies.
struct Pilot<'a> {
    id: EntityId,
    control: &'a PlayerControl,
    here: Vec2,
    radius: f32,
    layers: u32,
}

/// A way to move for a while.
#[derive(Default)]
struct Plan {
    direction: Vec2,
    danger: f32,
    /// The danger and the distance from the goal in one number.
    cost: f32,
}

/// A stretch of a plan at one velocity, in seconds from now.
struct Leg {
    start: f32,
    end: f32,
    position: Vec2,
    velocity: Vec2,
}

/// Where to shoot at an objective.
struct Aim {
    target: EntityId,
    point: Vec2,
    /// How far that is aside from the target's middle.
    sweep: f32,
}

/// What the players should do now.
pub fn autopilot(world: &World) -> Input {
    let entities = &world.entities;
    let formations = entities.tables.formation.iter();
    let marches: Marches =
        formations.map(|(id, formation)| (id, marching_speed(entities, formation))).collect();
    let mut input = Input::default();
    for player in 0..world.progress.players() {
        let mut controls = entities.tables.player_control.iter();
        if let Some((id, control)) =
            controls.find(|&(id, own)| own.index() == player && entities.is_active(id))
        {
            input.players[player] = fly(world, &marches, id, control);
        }
    }
    input
}

fn fly(world: &World, marches: &Marches, id: EntityId, control: &PlayerControl) -> PlayerInput {
    let entities = &world.entities;
    let target = entities.tables.target_handler.get(id).cloned().unwrap_or_default();
    let here = entities.position(id).xz();
    let pilot = Pilot { id, control, here, radius: target.radius, layers: target.collider_mask };
    let half_field = world.timeline.half_field();
    let mut input = PlayerInput { buttons: Input::FIRE, ..PlayerInput::default() };
    let aim_axis = entities.content.scheme().axis(&control.aim).filter(|bound| bound.index > 0);
    let goal = if let Some(bound) = aim_axis {
        let enemy = nearest_enemy(entities, here, world.progress.tick);
        input.push(bound.index, enemy.map_or(Vec2::ZERO, |enemy| (enemy - here).normalize_or_zero()));
        fallen_partner(entities, &pilot).unwrap_or_else(|| circling_position(&pilot, enemy))
    } else {
        fallen_partner(entities, &pilot)
            .or_else(|| wanted_pickup(entities, &pilot, half_field))
            .unwrap_or_else(|| firing_position(entities, marches, &pilot, world.progress.tick))
    };
    let plan = best_plan(&pilot, &near_threats(entities, marches, &pilot), goal, half_field);
    let escape = if control.dash_speed > 0.0 && control.dash_wait <= 0.0 { Input::DASH } else { Input::BOMB };
    if plan.danger > 8.0 && control.safe <= 0.0 && control.dashing <= 0.0 {
        input.buttons |= world.progress.newly_pressed(control.index(), escape);
    }
    input.push(0, plan.direction);
    input
}

/// The nearest who can be revived.
fn fallen_partner(entities: &Entities, pilot: &Pilot) -> Option<Vec2> {
    if entities.mode.players == 1 || entities.content.game.coop.revive_time <= 0.0 {
        return None;
    }
    let fallen = entities.tables.player_control.iter().filter(|(_, own)| own.lives == 0);
    nearest(fallen.map(|(id, _)| entities.position(id).xz()), pilot.here)
}

/// A point on it. That sweeps across one whose voxels break, or it would be shot through one hole for ever.
fn nearest_enemy(entities: &Entities, here: Vec2, tick: u32) -> Option<Vec2> {
    let targets = objectives::remaining(entities).filter(|&id| entities.tables.target_handler.has(id));
    let points = targets.map(|id| {
        let middle = entities.position(id).xz();
        let sweep =
            libm::sinf(tick as f32 * 0.05) * carving::voxel_radius(entities, id).unwrap_or(0.0) * 0.45;
        middle + (middle - here).normalize_or_zero().perp() * sweep
    });
    nearest(points, here)
}

fn nearest(places: impl Iterator<Item = Vec2>, here: Vec2) -> Option<Vec2> {
    places.min_by(|a, b| a.distance(here).total_cmp(&b.distance(here)))
}

/// Going round an enemy keeps it out of corners, and finds a way past a wall between them.
fn circling_position(pilot: &Pilot, enemy: Option<Vec2>) -> Vec2 {
    let Some(enemy) = enemy else { return pilot.home() };
    let away = (pilot.here - enemy).normalize_or(Vec2::Y);
    (enemy + (away + away.perp() * 0.6) * RANGE).lerp(pilot.home(), 0.15)
}

fn near_threats(entities: &Entities, marches: &Marches, pilot: &Pilot) -> Vec<Threat> {
    let mut threats = Vec::new();
    for (id, shot) in entities.tables.projectile.iter() {
        if id == pilot.id || shot.collider_mask & pilot.layers == 0 {
            continue;
        }
        let position = entities.position(id).xz();
        let velocity = velocity(entities, marches, id);
        let radius = shot.radius + pilot.radius;
        let reach = (velocity.length() + pilot.control.speed) * HORIZON + radius + COMFORT;
        if position.distance(pilot.here) < reach {
            threats.push(Threat { position, velocity, radius });
        }
    }
    threats
}

fn best_plan(pilot: &Pilot, threats: &[Threat], goal: Vec2, half_field: Vec2) -> Plan {
    let here = pilot.here;
    let speed = pilot.control.speed;
    let reach = (half_field - pilot.control.margin).max(Vec2::ZERO);
    let judge = |direction: Vec2, seconds: f32| {
        let stop = (here + direction * speed * seconds).clamp(-reach, reach);
        let danger: f32 = threats.iter().map(|threat| danger(threat, here, stop, seconds)).sum();
        let cost = danger * 20.0 + (here + (stop - here) * 0.1 / seconds).distance(goal);
        Plan { direction, danger, cost }
    };
    let toward = ((goal - here) / (speed * 0.1).max(1e-3)).clamp_length_max(1.0);
    let compass =
        (0..9).map(|index| Vec2::new((index % 3 - 1) as f32, (index / 3 - 1) as f32).normalize_or_zero());
    let directions = [toward].into_iter().chain(compass);
    let plans = directions.flat_map(|direction| [0.1, 0.25, 0.5].map(|seconds| judge(direction, seconds)));
    plans.min_by(|a, b| a.cost.total_cmp(&b.cost)).unwrap_or_default()
}

/// How badly a threat meets a ship that moves to `stop` in `seconds` and stays there.
fn danger(threat: &Threat, here: Vec2, stop: Vec2, seconds: f32) -> f32 {
    let moving = Leg { start: 0.0, end: seconds, position: here, velocity: (stop - here) / seconds };
    let resting = Leg { start: seconds, end: HORIZON, position: stop, velocity: Vec2::ZERO };
    let risk = |leg: Leg| {
        let apart = threat.position + threat.velocity * leg.start - leg.position;
        let closing = threat.velocity - leg.velocity;
        let time =
            (-apart.dot(closing) / closing.length_squared().max(1e-6)).clamp(0.02, leg.end - leg.start);
        let squeeze = (1.0 - ((apart + closing * time).length() - threat.radius) / COMFORT).max(0.0);
        squeeze * squeeze / (0.15 + leg.start + time)
    };
    0.0_f32.max(risk(moving)).max(risk(resting))
}

/// About how fast an entity moves over the play plane.
fn velocity(entities: &Entities, marches: &Marches, id: EntityId) -> Vec2 {
    let tables = &entities.tables;
    let own = |id: EntityId| {
        let along_path = tables.path_follower.get(id).and_then(|follower| {
            let track = entities.content.paths.get(&follower.path.hash())?;
            Some(on_path(track, follower).direction * follower.speed)
        });
        let drifting = tables.linear_velocity.get(id).map(|own| own.velocity);
        let marching = marches.get(&id).map(|&speed| Vec3::X * speed);
        along_path.or(drifting).unwrap_or_default() + marching.unwrap_or_default()
    };
    entities.lineage(id).map(|(id, _)| own(id).xz()).sum()
}

impl Pilot<'_> {
    fn home(&self) -> Vec2 {
        self.control.home.map_or(self.here, |home| home.xz())
    }
}

/// The nearest pickup that has come down to the ship.
fn wanted_pickup(entities: &Entities, pilot: &Pilot, half_field: Vec2) -> Option<Vec2> {
    let pickups =
        entities.tables.pickup.iter().filter(|(_, pickup)| pickup.collider_mask & pilot.layers != 0);
    let places = pickups.map(|(id, _)| entities.position(id).xz());
    let wanted = places.filter(|place| place.y > pilot.home().y - 4.0 && place.y < half_field.y);
    nearest(wanted, pilot.here)
}

fn shot_speed(entities: &Entities, id: EntityId) -> Option<f32> {
    let weapon = entities.tables.weapon.get(id)?;
    let program = entities.content.patterns.get(&weapon.pattern.hash())?;
    program.instructions.iter().find_map(|instruction| match instruction {
        Instruction::Step(step) if !step.fire.is_empty() => Some(step.speed.max(1.0)),
        _ => None,
    })
}

/// Where the ship's shots will meet the most urgent enemy.
fn firing_position(entities: &Entities, marches: &Marches, pilot: &Pilot, tick: u32) -> Vec2 {
    let here = pilot.here;
    let shot_speed = shot_speed(entities, pilot.id).unwrap_or(f32::INFINITY);
    // Partners sweep out of step, so that they do not fly as one.
    let phase = 2.0 * pilot.control.index() as f32;
    let aims = objectives::remaining(entities).filter_map(|target| {
        let circle = entities.tables.target_handler.get(target)?;
        let radius = carving::voxel_radius(entities, target).unwrap_or(circle.radius);
        let position = entities.position(target).xz();
        let lead = velocity(entities, marches, target).x * (here.y - position.y) / shot_speed;
        // Sweeping across the target keeps it from shooting through one hole for ever.
        let sweep = libm::sinf(tick as f32 * 0.021 + phase) * radius * 0.45;
        let point = Vec2::new(position.x + lead + sweep, position.y);
        (position.y < here.y).then_some(Aim { target, point, sweep })
    });
    let side_weight = if entities.mode.players > 1 { 0.5 } else { 0.0 };
    let off_own_side = |aim: &Aim| (aim.point.x - 4.0 * pilot.home().x).abs() * side_weight;
    let urgency = |aim: &Aim| aim.point.y - (aim.point.x - here.x).abs() * 0.8 - off_own_side(aim);
    match aims.max_by(|a, b| urgency(a).total_cmp(&urgency(b))) {
        Some(aim) => Vec2::new(aim.point.x + miss(entities, &aim), pilot.home().y),
        None => pilot.home(),
    }
}

/// How far it is from the line of fire at a damaged target to the nearest such line that still meets its
/// voxels.
fn miss(entities: &Entities, aim: &Aim) -> f32 {
    const STEPS: i32 = 64;
    if solid::carved(entities, aim.target).is_none_or(|carved| carved.is_empty()) {
        return 0.0;
    }
    let Some(radius) = carving::voxel_reach(entities, aim.target) else { return 0.0 };
    let middle = entities.position(aim.target).xz();
    let reach = radius * entities.pose(aim.target).scale;
    let outwards = (0..2 * STEPS).flat_map(|step| [step, -step - 1]);
    let meets = |offset: &f32| {
        let line = [reach, -reach].map(|z| middle + Vec2::new(aim.sweep + offset, z));
        carving::first_voxel(entities, aim.target, line, 0.0).is_some()
    };
    outwards.map(|step| step as f32 * reach / STEPS as f32).find(meets).unwrap_or(0.0)
}
