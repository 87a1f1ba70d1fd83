//! Bringing back a partner who has no life left.

use glam::Vec3Swizzles;
use voxcade_defs::EntityId;

use crate::entities::Entities;
use crate::entities::lifecycle::despawn;
use crate::entities::spawn::{SpawnRequest, spawn};
use crate::outbox::Outbox;
use crate::progress::{Outcome, Progress};
use crate::rules::players::nearest_player;
use crate::time::TICK;

pub fn revive(entities: &mut Entities, progress: &Progress, outbox: &mut Outbox) {
    let content = entities.content.clone();
    let coop = &content.game.coop;
    if entities.mode.players == 1 || coop.revive_time <= 0.0 || progress.outcome != Outcome::Running {
        return;
    }
    for id in entities.tables.player_control.ids().to_vec() {
        let Some(mut player) = entities.tables.player_control.get(id).cloned() else { continue };
        let position = entities.position(id);
        if player.lives == 0 {
            if !entities.identities.has(player.beacon) && !coop.beacon.is_empty() {
                let children = coop.players.get(player.index()).map_or(&[][..], |look| &look.children);
                let request =
                    SpawnRequest { shift: position, children, ..SpawnRequest::of(&coop.beacon, id) };
                player.beacon = spawn(entities, outbox, request).unwrap_or_default();
            }
            let partner = nearest_player(entities, position);
            let is_helped =
                partner.is_some_and(|partner| partner.xz().distance(position.xz()) <= coop.revive_radius);
            let gain = TICK / coop.revive_time;
            player.revival = (player.revival + if is_helped { gain } else { -gain / 2.0 }).max(0.0);
            if player.revival >= 1.0 {
                player.lives = 1;
                player.safe = player.safe_time;
                player.down = 0.0;
                if let Some(identity) = entities.identities.get_mut(id) {
                    identity.dormant = false;
                }
                outbox.play(&coop.revive_sound, 1.0);
            }
        }
        // A continue or a script can give a life too.
        if player.lives > 0 {
            despawn(entities, outbox, player.beacon);
            player.beacon = EntityId::default();
            player.revival = 0.0;
        }
        entities.tables.player_control.update(id, player);
    }
}
