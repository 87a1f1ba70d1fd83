//! A player made of arithmetic. It reads only the state, so a resumed run plays on identically.
//!
//! It picks a place to shoot from, then tries each way of moving for a short while against where the
//! threats are heading, and takes the one that is safest and gets nearest.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles};
use voxcade_defs::EntityId;
use voxcade_defs::components::PlayerControl;

use crate::content::Instruction;
use crate::{Input, World};

/// Seconds that it looks ahead.
const HORIZON: f32 = 0.7;
/// Units of room that it likes to leave.
const COMFORT: f32 = 0.45;

/// The speed of each formation, worked out once for all its members.
type Marches = BTreeMap<EntityId, f32>;

struct Threat {
    position: Vec2,
    velocity: Vec2,
    radius: f32,
}

/// What the player should do now.
pub fn autopilot(world: &World) -> Input {
    let Some((id, player)) = world.tables.player_control.iter().find(|&(id, _)| world.is_active(id)) else {
        return Input::default();
    };
    let (here, own) =
        (world.position(id).xz(), world.tables.target_handler.get(id).cloned().unwrap_or_default());
    let marches: Marches =
        world.tables.formation.iter().map(|(id, formation)| (id, world.marching_speed(formation))).collect();
    let hostile = world
        .tables
        .projectile
        .iter()
        .filter(|&(other, shot)| other != id && shot.collider_mask & own.collider_mask != 0);
    let threats = hostile.map(|(other, shot)| Threat {
        position: world.position(other).xz(),
        velocity: velocity(world, &marches, other),
        radius: shot.radius + own.radius,
    });
    let is_near = |threat: &Threat| {
        threat.position.distance(here)
            < (threat.velocity.length() + player.speed) * HORIZON + threat.radius + COMFORT
    };
    let threats: Vec<Threat> = threats.filter(is_near).collect();
    let (goal, reach) = (
        goal(world, &marches, id, player, here, own.collider_mask),
        (world.half_field() - player.margin).max(Vec2::ZERO),
    );
    let toward = ((goal - here) / (player.speed * 0.1).max(1e-3)).clamp_length_max(1.0);
    let compass =
        (0..9).map(|index| Vec2::new((index % 3 - 1) as f32, (index / 3 - 1) as f32).normalize_or_zero());
    let plans = [toward]
        .into_iter()
        .chain(compass)
        .flat_map(|direction| [0.1, 0.25, 0.5].map(|seconds| (direction, seconds)));
    let judged = plans.map(|(direction, seconds)| {
        let stop = (here + direction * player.speed * seconds).clamp(-reach, reach);
        let danger: f32 = threats.iter().map(|threat| danger(threat, here, stop, seconds)).sum();
        (danger * 20.0 + (here + (stop - here) * 0.1 / seconds).distance(goal), danger, direction)
    });
    let (_, danger, direction) = judged.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    let escape = if player.dash_speed > 0.0 && player.dash_wait <= 0.0 { Input::DASH } else { Input::BOMB };
    let is_cornered = danger > 8.0
        && player.safe <= 0.0
        && player.dashing <= 0.0
        && world.progress.buttons as u8 & escape == 0;
    Input::new(direction.x, direction.y, Input::FIRE | if is_cornered { escape } else { 0 })
}

/// How badly a threat meets a ship that moves to `stop` in `seconds` and stays there.
fn danger(threat: &Threat, here: Vec2, stop: Vec2, seconds: f32) -> f32 {
    let legs = [(0.0, seconds, here, (stop - here) / seconds), (seconds, HORIZON, stop, Vec2::ZERO)];
    let risk = |(start, end, position, velocity): (f32, f32, Vec2, Vec2)| {
        let (apart, closing) =
            (threat.position + threat.velocity * start - position, threat.velocity - velocity);
        let time = (-apart.dot(closing) / closing.length_squared().max(1e-6)).clamp(0.02, end - start);
        let squeeze = (1.0 - ((apart + closing * time).length() - threat.radius) / COMFORT).max(0.0);
        squeeze * squeeze / (0.15 + start + time)
    };
    legs.into_iter().map(risk).fold(0.0, f32::max)
}

/// About how fast an entity moves over the play plane.
fn velocity(world: &World, marches: &Marches, id: EntityId) -> Vec2 {
    let own = |id: EntityId| {
        let tables = &world.tables;
        let along_path = tables
            .path_follower
            .get(id)
            .and_then(|follower| Some(world.on_path(follower)?.1 * follower.speed));
        let marching = marches.get(&id).map(|&speed| Vec3::X * speed);
        along_path.or(tables.linear_velocity.get(id).map(|own| own.velocity)).unwrap_or_default()
            + marching.unwrap_or_default()
    };
    world.lineage(id).map(|(id, _)| own(id).xz()).sum()
}

/// Where the ship would like to be: on a pickup, or where its shots will meet the most urgent enemy.
fn goal(
    world: &World,
    marches: &Marches,
    id: EntityId,
    player: &PlayerControl,
    here: Vec2,
    layers: u32,
) -> Vec2 {
    let home = player.home.map_or(here, |home| home.xz());
    let pickups = world
        .tables
        .pickup
        .iter()
        .filter(|(_, pickup)| pickup.collider_mask & layers != 0)
        .map(|(id, _)| world.position(id).xz());
    let wanted = pickups.filter(|pickup| pickup.y > home.y - 4.0 && pickup.y < world.half_field().y);
    if let Some(pickup) = wanted.min_by(|a, b| a.distance(here).total_cmp(&b.distance(here))) {
        return pickup;
    }
    let pattern =
        world.tables.weapon.get(id).and_then(|weapon| world.content.patterns.get(&weapon.pattern.hash()));
    let shot_speed =
        pattern.into_iter().flat_map(|pattern| &pattern.instructions).find_map(
            |instruction| match instruction {
                Instruction::Step(step) if !step.fire.is_empty() => Some(step.speed.max(1.0)),
                _ => None,
            },
        );
    let aims = world.objectives().filter_map(|target| {
        let (position, radius) = (
            world.position(target).xz(),
            world.body_radius(target).unwrap_or(world.tables.target_handler.get(target)?.radius),
        );
        let lead =
            velocity(world, marches, target).x * (here.y - position.y) / shot_speed.unwrap_or(f32::INFINITY);
        // Sweeping across the target keeps it from shooting through one hole for ever.
        let sweep = libm::sinf(world.progress.tick as f32 * 0.021) * radius * 0.45;
        (position.y < here.y).then_some((Vec2::new(position.x + lead + sweep, position.y), target, sweep))
    });
    let urgency = |aim: &Vec2| aim.y - (aim.x - here.x).abs() * 0.8;
    let chosen = aims.max_by(|a, b| urgency(&a.0).total_cmp(&urgency(&b.0)));
    Vec2::new(chosen.map_or(home.x, |(aim, target, sweep)| aim.x + miss(world, target, sweep)), home.y)
}

/// How far it is from a line up the screen, `aside` from a damaged target, to the nearest such line
/// that still meets its voxels.
fn miss(world: &World, target: EntityId, aside: f32) -> f32 {
    const STEPS: i32 = 64;
    let is_damaged = world.carved(target).is_some_and(|carved| !carved.is_empty());
    let Some(radius) = world.body_radius(target).filter(|_| is_damaged) else { return 0.0 };
    let (middle, reach) = (world.position(target).xz(), radius * world.pose(target).scale);
    let steps =
        (0..2 * STEPS).flat_map(|step| [step, -step - 1]).map(|step| step as f32 * reach / STEPS as f32);
    let meets = |step: &f32| {
        let line = [reach, -reach].map(|z| middle + Vec2::new(aside + step, z));
        world.first_voxel(target, line, 0.0).is_some()
    };
    steps.into_iter().find(meets).unwrap_or(0.0)
}
