//! The tree of entities, and the list of prefabs to make new ones from.

use egui::collapsing_header::CollapsingState;
use egui::{CollapsingHeader, Ui};
use glam::Vec3;
use voxcade_defs::{EntityId, Kind};
use voxcade_sim::{Fault, World};

use super::edit::edit_world_or_notice;
use crate::game::Game;

/// The most entities, or prefabs, in one list.
const LONGEST_LIST: usize = 300;

/// It is empty if the entity has none.
pub fn prefab_of(world: &World, id: EntityId) -> &str {
    world.entities.identities.get(id).map_or("", |identity| &identity.prefab)
}

pub fn label(world: &World, id: EntityId) -> String {
    let name = world.entities.identities.get(id).map_or("", |identity| &identity.name);
    let index = id.index;
    match (name, prefab_of(world, id)) {
        ("", "") => {
            // The first is the `Transform`, which every entity has.
            let component = world.entities.kinds(id).nth(1).map_or("entity", |kind| kind.name());
            format!("{component} #{index}")
        }
        (name, "") => format!("{name} #{index}"),
        ("", prefab) => format!("{prefab} #{index}"),
        (name, prefab) => format!("{name}: {prefab} #{index}"),
    }
}

pub fn tree(ui: &mut Ui, world: &World, picked: &mut EntityId) {
    let mut roots = Vec::new();
    for (id, identity) in world.entities.identities.iter() {
        if identity.parent == EntityId::default() {
            roots.push(id);
        }
    }
    roots.sort_by_key(|&id| (prefab_of(world, id), id));
    // A line for each prefab keeps the list short and still while shots come and go.
    for alike in roots.chunk_by(|&a, &b| prefab_of(world, a) == prefab_of(world, b)) {
        let prefab = prefab_of(world, alike[0]);
        if alike.len() > 1 && !prefab.is_empty() {
            let header = CollapsingHeader::new(format!("{prefab} × {}", alike.len())).id_salt(prefab);
            header.show(ui, |ui| branches(ui, world, alike, picked));
        } else {
            branches(ui, world, alike, picked);
        }
    }
}

fn branches(ui: &mut Ui, world: &World, ids: &[EntityId], picked: &mut EntityId) {
    for &id in ids.iter().take(LONGEST_LIST) {
        if let Some(identity) = world.entities.identities.get(id)
            && !identity.children.is_empty()
        {
            let state_id = ui.make_persistent_id((id.index, id.generation));
            CollapsingState::load_with_default_open(ui.ctx(), state_id, false)
                .show_header(ui, |ui| ui.selectable_value(picked, id, label(world, id)))
                .body(|ui| branches(ui, world, &identity.children, picked));
        } else {
            ui.selectable_value(picked, id, label(world, id));
        }
    }
    if ids.len() > LONGEST_LIST {
        ui.weak(format!("and {} more", ids.len() - LONGEST_LIST));
    }
}

pub fn spawner(ui: &mut Ui, game: &mut Game, filter: &str, picked: &mut EntityId) {
    let content = game.session.world().content().clone();
    let matching = content.names(Kind::Prefab).filter(|name| name.contains(filter.trim()));
    for name in matching.take(LONGEST_LIST) {
        if ui.selectable_label(false, name).clicked()
            && let Some(spawned) = edit_world_or_notice(game, |world| spawn_ahead(world, name))
        {
            *picked = spawned;
        }
    }
}

fn spawn_ahead(world: &mut World, prefab: &str) -> Result<EntityId, Fault> {
    let [_, depth] = world.level().field;
    voxcade_sim::dev::place(world, &prefab.into(), Vec3::NEG_Z * depth / 4.0)
}
