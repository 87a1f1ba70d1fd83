//! What a hit does, and what destruction does.

use glam::Vec3;
use voxcade_defs::EntityId;

use crate::scripting::Happening;
use crate::{Cue, World};

pub struct Hit {
    pub damage: f32,
    /// A radius in voxels.
    pub carve: f32,
    pub point: Vec3,
    /// The shot's.
    pub velocity: Vec3,
}

impl World {
    pub(crate) fn strike(&mut self, id: EntityId, hit: &Hit) {
        let Some(target) = self.tables.target_handler.get(id).cloned() else { return };
        self.scatter(&target.on_hit, id, hit.point, hit.velocity);
        if self.tables.script.has(id) {
            let &Hit { damage, point, velocity, .. } = hit;
            self.scratch.happenings.push_back(Happening::Hit { target: id, damage, point, velocity });
        }
        if !self.is_invulnerable(id) {
            let (parent, collapses) = (self.parent(id), self.carve(id, hit));
            if collapses {
                self.destroy(id, hit.velocity);
            } else {
                self.hurt(id, hit.damage, hit.velocity);
            }
            if target.parent_damage > 0.0 {
                self.hurt(parent, hit.damage * target.parent_damage, hit.velocity);
            }
        }
        if self.is_active(id) {
            self.play(&target.hit_sound, 1.0);
        }
    }

    fn is_invulnerable(&self, id: EntityId) -> bool {
        self.tables.health.get(id).is_some_and(|health| health.invulnerable)
    }

    pub(crate) fn hurt(&mut self, id: EntityId, damage: f32, push: Vec3) {
        let can_be_hurt = self.is_active(id) && !self.is_invulnerable(id);
        let Some(health) = self.tables.health.get_mut(id).filter(|_| can_be_hurt) else { return };
        health.health -= damage;
        if health.health <= 0.0 { self.destroy(id, push) } else { self.scratch.cues.push(Cue::Flash(id)) }
    }

    /// Destroys an entity as damage does: it scores, and so do its children.
    pub(crate) fn destroy(&mut self, id: EntityId, push: Vec3) {
        if !self.tables.player_control.has(id) {
            self.award(id);
            let parts: Vec<_> = self
                .children(id)
                .iter()
                .copied()
                .filter(|&child| self.tables.target_handler.has(child))
                .collect();
            parts.into_iter().for_each(|part| self.destroy(part, push));
        }
        self.shatter(id, push);
    }

    /// Removes an entity with all the show of its destruction.
    pub(crate) fn shatter(&mut self, id: EntityId, push: Vec3) {
        if !self.identities.has(id) {
            return;
        }
        let (target, position) =
            (self.tables.target_handler.get(id).cloned().unwrap_or_default(), self.position(id));
        if target.burst {
            self.burst(id, push);
        }
        if self.tables.player_control.has(id) {
            self.lose_life(id)
        } else {
            self.despawn(id)
        }
        self.scatter(&target.on_destroy, id, position, push);
        self.play(&target.destroy_sound, 1.0);
        self.signal(None, &target.destroy_signal);
        self.scratch.cues.extend((target.shake > 0.0).then_some(Cue::Shake(target.shake)));
        self.scratch.cues.extend((target.hit_stop > 0.0).then_some(Cue::HitStop(target.hit_stop)));
    }

    /// Adds an entity's points to the score.
    pub(crate) fn award(&mut self, id: EntityId) {
        let Some(score) = self.tables.score.get(id) else { return };
        let (game, position, progress) = (&self.content.game, self.position(id), &mut self.progress);
        let (mut points, multiplier) = (u64::from(score.points), progress.multiplier(game));
        progress.tally.kills = progress.tally.kills.saturating_add(score.chain.into());
        if score.chain && game.chain_time > 0.0 {
            points *= u64::from(multiplier);
            (progress.chain, progress.chain_wait) = (progress.chain.saturating_add(1), game.chain_time);
            progress.tally.best_chain = progress.tally.best_chain.max(progress.chain);
        }
        if progress.multiplier(game) > multiplier && !game.chain_sound.is_empty() {
            self.scratch.cues.push(Cue::Sound { sound: (*game.chain_sound).clone(), volume: 1.0 });
        }
        progress.score = progress.score.saturating_add(points);
        self.scratch.cues.push(Cue::Points { points, position });
    }
}
