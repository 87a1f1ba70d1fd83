//! Entities under the player's control.

use glam::{Vec2, Vec3, Vec3Swizzles};
use voxcade_defs::EntityId;
use voxcade_defs::components::PlayerControl;

use crate::entities::Entities;
use crate::entities::spawn::{SpawnRequest, spawn};
use crate::input::{Input, PlayerInput};
use crate::outbox::Outbox;
use crate::progress::Progress;
use crate::space::heading;
use crate::time::{TICK, count_down};

/// The share of the way to its full bank that a ship rolls each tick.
const ROLL_RATE: f32 = 0.2;

pub fn control(
    entities: &mut Entities,
    progress: &Progress,
    outbox: &mut Outbox,
    input: &Input,
    half_field: Vec2,
) {
    for id in entities.tables.player_control.ids().to_vec() {
        let Some(mut player) = entities.tables.player_control.get(id).cloned() else { continue };
        let input = input.of(player.index());
        let pressed = progress.newly_pressed(player.index(), input.buttons);
        let carried = progress.carried.stock(player.index());
        if player.home.is_none() && !progress.has_player && carried.lives > 0 {
            player.lives = carried.lives.min(99);
            player.bombs = player.bombs.max(carried.bombs.min(99));
        }
        let home = *player.home.get_or_insert(entities.position(id));
        if entities.is_active(id) {
            count_down(&mut player.safe);
            dash(&mut player, outbox, pressed & Input::DASH != 0 && input.direction() != Vec3::ZERO);
            let position = steer(entities, id, &player, input.direction(), half_field);
            face_aim(entities, id, &player, input);
            if pressed & Input::BOMB != 0 && player.bombs > 0 && !player.bomb.is_empty() {
                player.bombs -= 1;
                spawn(
                    entities,
                    outbox,
                    SpawnRequest { shift: position, ..SpawnRequest::of(&player.bomb, id) },
                );
            }
        } else if player.lives > 0 && count_down(&mut player.down) {
            player.safe = player.safe_time;
            if let Some(identity) = entities.identities.get_mut(id) {
                identity.dormant = false;
            }
            entities.set_position(id, home);
            entities.mark_teleported(id);
        }
        entities.tables.player_control.update(id, player);
    }
}

fn face_aim(entities: &mut Entities, id: EntityId, player: &PlayerControl, input: PlayerInput) {
    if player.aim.is_empty() {
        return;
    }
    let aim = entities.content.scheme().axis(&player.aim).map_or(Vec3::ZERO, |bound| input.axis(bound.index));
    if aim != Vec3::ZERO
        && let Some(transform) = entities.tables.transform.get_mut(id)
    {
        transform.rotation.y = heading(aim);
    }
}

fn dash(player: &mut PlayerControl, outbox: &mut Outbox, is_wanted: bool) {
    count_down(&mut player.dashing);
    let is_ready = count_down(&mut player.dash_wait);
    if is_ready && is_wanted && player.dash_speed > 0.0 {
        player.dashing = player.dash_time;
        player.dash_wait = player.dash_cooldown;
        outbox.play(&player.dash_sound, 1.0);
    }
}

/// Moves and banks a ship, and returns where it is.
fn steer(
    entities: &mut Entities,
    id: EntityId,
    player: &PlayerControl,
    direction: Vec3,
    half_field: Vec2,
) -> Vec3 {
    let velocity = if player.dashing > 0.0 {
        direction.normalize_or_zero() * player.dash_speed
    } else {
        direction * player.speed
    };
    let moved = entities.position(id) + velocity * TICK;
    let reach = (half_field - player.margin).max(Vec2::ZERO);
    let inside = moved.xz().clamp(-reach, reach);
    let position = Vec3::new(inside.x, moved.y, inside.y);
    entities.set_position(id, position);
    if player.bank != 0.0
        && let Some(transform) = entities.tables.transform.get_mut(id)
    {
        let wanted = 0.0 - direction.x * player.bank;
        let roll = &mut transform.rotation.z;
        *roll = if (wanted - *roll).abs() < 0.01 { wanted } else { *roll + (wanted - *roll) * ROLL_RATE };
    }
    position
}
