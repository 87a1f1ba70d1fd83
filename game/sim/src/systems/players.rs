//! Entities under the player's control, and their lives.

use glam::{Vec2, Vec3, Vec3Swizzles};
use voxcade_defs::EntityId;
use voxcade_defs::components::PlayerControl;

use crate::world::Recipe;
use crate::{Carried, Input, Outcome, Progress, TICK, World, count_down};

/// The share of the way to its full bank that a ship rolls each tick.
const ROLL_RATE: f32 = 0.2;

pub fn control(world: &mut World) {
    for id in world.tables.player_control.ids().to_vec() {
        let Some(mut player) = world.tables.player_control.get(id).cloned() else { continue };
        let carried = &world.progress.carried;
        if player.home.is_none() && !world.progress.has_player && carried.lives > 0 {
            (player.lives, player.bombs) = (carried.lives.min(99), player.bombs.max(carried.bombs.min(99)));
        }
        let home = *player.home.get_or_insert(world.position(id));
        if world.is_active(id) {
            steer(world, id, &mut player);
        } else if player.lives > 0 && count_down(&mut player.down) {
            player.safe = player.safe_time;
            if let Some(identity) = world.identities.get_mut(id) {
                identity.dormant = false;
            }
            world.set_position(id, home);
            world.jumped(id);
        }
        world.tables.player_control.update(id, player);
    }
}

fn steer(world: &mut World, id: EntityId, player: &mut PlayerControl) {
    let input = world.scratch.input;
    let (direction, pressed) = (input.direction(), input.buttons & !(world.progress.buttons as u8));
    count_down(&mut player.safe);
    count_down(&mut player.dashing);
    if count_down(&mut player.dash_wait)
        && pressed & Input::DASH != 0
        && player.dash_speed > 0.0
        && direction != Vec3::ZERO
    {
        (player.dashing, player.dash_wait) = (player.dash_time, player.dash_cooldown);
        world.play(&player.dash_sound, 1.0);
    }
    let velocity = if player.dashing > 0.0 {
        direction.normalize_or_zero() * player.dash_speed
    } else {
        direction * player.speed
    };
    let (moved, reach) =
        (world.position(id) + velocity * TICK, (world.half_field() - player.margin).max(Vec2::ZERO));
    let inside = moved.xz().clamp(-reach, reach);
    let position = Vec3::new(inside.x, moved.y, inside.y);
    world.set_position(id, position);
    if let Some(transform) = world.tables.transform.get_mut(id).filter(|_| player.bank != 0.0) {
        let (wanted, roll) = (0.0 - direction.x * player.bank, &mut transform.rotation.z);
        *roll = if (wanted - *roll).abs() < 0.01 { wanted } else { *roll + (wanted - *roll) * ROLL_RATE };
    }
    if pressed & Input::BOMB != 0 && player.bombs > 0 && !player.bomb.is_empty() {
        player.bombs -= 1;
        world.spawn(Recipe { shift: position, ..Recipe::of(&player.bomb, id) });
    }
}

impl World {
    /// Whether shots pass through an entity: a player that is dashing or has just come back.
    pub(crate) fn is_untouchable(&self, id: EntityId) -> bool {
        let is_over = self.progress.outcome == Outcome::Cleared;
        self.tables
            .player_control
            .get(id)
            .is_some_and(|player| is_over || player.safe > 0.0 || player.dashing > 0.0)
    }

    /// Takes a life, and puts the player out of play, mended, until it comes back.
    pub(crate) fn lose_life(&mut self, id: EntityId) {
        let effects: Vec<_> =
            self.children(id).iter().copied().filter(|&child| self.tables.timed_effect.has(child)).collect();
        effects.into_iter().for_each(|effect| self.despawn(effect));
        if let Some(player) = self.tables.player_control.get_mut(id) {
            (player.lives, player.down, player.dashing) =
                (player.lives.saturating_sub(1), player.respawn_delay, 0.0);
        }
        if let Some(health) = self.tables.health.get_mut(id) {
            health.health = health.max_health;
        }
        if let Some(destructible) = self.tables.destructible.get_mut(id) {
            destructible.carved = Default::default();
        }
        if let Some(identity) = self.identities.get_mut(id) {
            identity.dormant = true;
        }
        self.progress.chain = 0;
        self.progress.tally.deaths = self.progress.tally.deaths.saturating_add(1);
    }

    /// The lives that players have left.
    pub fn lives(&self) -> u32 {
        self.tables.player_control.iter().map(|(_, player)| player.lives).max().unwrap_or(0)
    }

    /// The bombs that players have left.
    pub fn bombs(&self) -> u32 {
        self.tables.player_control.iter().map(|(_, player)| player.bombs).max().unwrap_or(0)
    }

    /// What the run takes into its next level.
    pub fn carry(&self) -> Carried {
        let Progress { score, carried, .. } = &self.progress;
        Carried { score: *score, lives: self.lives(), bombs: self.bombs(), ..carried.clone() }
    }

    /// Makes a world that was saved at a checkpoint ready for a continue: no score, and every player
    /// with at least `lives` and a moment of safety.
    pub fn prepare_continue(&mut self, lives: u32) {
        let Progress { score, chain, carried, .. } = &mut self.progress;
        (*score, *chain, carried.score, carried.continues) = (0, 0, 0, carried.continues.saturating_add(1));
        carried.lives = 0;
        for (_, player) in self.tables.player_control.iter_mut() {
            (player.lives, player.safe) = (player.lives.max(lives), player.safe_time);
        }
    }
}
