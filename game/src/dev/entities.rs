//! Finding an entity, in the tree or in the picture, and making new ones.

use egui::collapsing_header::CollapsingState;
use egui::{Color32, Pos2, Sense, Shape, Stroke, Ui};
use glam::{IVec3, Mat4, Vec3, vec2};
use voxcade_defs::{EntityId, Kind};
use voxcade_sim::World;

use super::edit::edit_world_or_notice;
use crate::game::Game;
use crate::stage::on_screen;

/// The most entities, or prefabs, in one list.
const LONGEST_LIST: usize = 300;
/// Points within which a click finds even the smallest thing.
const REACH: f32 = 14.0;

pub fn label(world: &World, id: EntityId) -> String {
    let names = world.entities.identities.get(id).map(|own| [&*own.prefab, &*own.name]).unwrap_or_default();
    // The first is the `Transform`, which every entity has.
    let kind = world.entities.kinds(id).nth(1).map_or("entity", |kind| kind.name());
    match names {
        ["", ""] => format!("{kind} #{}", id.index),
        [name, ""] | ["", name] => format!("{name} #{}", id.index),
        [prefab, name] => format!("{name}: {prefab} #{}", id.index),
    }
}

pub fn tree(ui: &mut Ui, world: &World, picked: &mut EntityId) {
    let roots = world.entities.identities.iter().filter(|(_, own)| own.parent == EntityId::default());
    let mut roots: Vec<_> = roots.map(|(id, _)| id).collect();
    let prefab = |id: &EntityId| world.entities.identities.get(*id).map_or("", |own| &own.prefab);
    roots.sort_by_key(|id| (prefab(id), *id));
    // A line for each prefab keeps the list short and still while shots come and go.
    for alike in roots.chunk_by(|a, b| prefab(a) == prefab(b)) {
        match prefab(&alike[0]) {
            name if alike.len() > 1 && !name.is_empty() => {
                let header = egui::CollapsingHeader::new(format!("{name} × {}", alike.len())).id_salt(name);
                header.show(ui, |ui| branches(ui, world, alike, picked));
            }
            _ => branches(ui, world, alike, picked),
        }
    }
}

fn branches(ui: &mut Ui, world: &World, ids: &[EntityId], picked: &mut EntityId) {
    for &id in ids.iter().take(LONGEST_LIST) {
        match world
            .entities
            .identities
            .get(id)
            .map(|own| &own.children)
            .filter(|children| !children.is_empty())
        {
            Some(children) => {
                CollapsingState::load_with_default_open(
                    ui.ctx(),
                    ui.make_persistent_id((id.index, id.generation)),
                    false,
                )
                .show_header(ui, |ui| ui.selectable_value(picked, id, label(world, id)))
                .body(|ui| branches(ui, world, children, picked));
            }
            None => _ = ui.selectable_value(picked, id, label(world, id)),
        }
    }
    if ids.len() > LONGEST_LIST {
        ui.weak(format!("and {} more", ids.len() - LONGEST_LIST));
    }
}

pub fn spawner(ui: &mut Ui, game: &mut Game, filter: &str, picked: &mut EntityId) {
    let content = game.session.world().content().clone();
    for name in content.names(Kind::Prefab).filter(|name| name.contains(filter.trim())).take(LONGEST_LIST) {
        if ui.selectable_label(false, name).clicked() {
            let place = |world: &mut World| {
                voxcade_sim::dev::place(
                    world,
                    &name.as_str().into(),
                    Vec3::NEG_Z * world.level().field[1] / 4.0,
                )
            };
            *picked = edit_world_or_notice(game, place).unwrap_or(*picked);
        }
    }
}

/// What is left of the window: a click picks, and outlines are drawn.
pub fn viewport(ui: &mut Ui, game: &Game, to_clip: Mat4, shows_colliders: bool, picked: &mut EntityId) {
    let (world, view, window) = (game.session.world(), &game.session.show.view, ui.ctx().viewport_rect());
    let place = |point: Vec3| {
        on_screen(point, to_clip, vec2(window.width(), window.height())).map(|at| Pos2::new(at.x, at.y))
    };
    let models = view.models.iter().filter_map(|model| {
        let [low, high] = world.content().model(&model.renderer.mesh)?.model.bounds.map(IVec3::from);
        Some((model.id, model.pose, (high - low).max_element() as f32 * model.renderer.voxel_size / 2.0))
    });
    let sprites = view.sprites.iter().map(|shown| (shown.id, shown.pose, shown.sprite.size / 2.0));
    let discs = models.chain(sprites).filter_map(|(id, pose, radius)| {
        let middle = place(pose.position)?;
        Some((id, middle, middle.distance(place(pose.position + Vec3::X * radius * pose.scale)?).max(REACH)))
    });
    let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK);
    if let Some(click) = response.interact_pointer_pos().filter(|_| response.clicked()) {
        let hit = discs.clone().filter(|(_, middle, radius)| middle.distance(click) <= *radius);
        // A near, small thing wins over the scenery behind it.
        let nearest = hit.min_by_key(|(_, middle, radius)| (middle.distance(click) + radius / 2.0) as u32);
        *picked = nearest.map(|disc| disc.0).unwrap_or_default();
    }
    let own = discs.clone().find(|disc| disc.0 == *picked).map(|(_, middle, radius)| (middle, radius));
    if let Some((middle, radius)) = own.or_else(|| {
        Some((place(world.entities.position(*picked))?, REACH))
            .filter(|_| world.entities.identities.has(*picked))
    }) {
        painter.circle_stroke(middle, radius + 3.0, Stroke::new(2.0, Color32::WHITE));
    }
    let tables = &world.entities.tables;
    let targets = tables.target_handler.iter().map(|(id, own)| (id, own.radius, Color32::GREEN));
    let shots = tables.projectile.iter().map(|(id, own)| (id, own.radius, Color32::RED));
    let pickups = tables.pickup.iter().map(|(id, own)| (id, own.radius, Color32::YELLOW));
    for (id, radius, color) in
        targets.chain(shots).chain(pickups).filter(|own| shows_colliders && world.entities.is_active(own.0))
    {
        let pose = world.entities.pose(id);
        let rim = (0..24).map(|step| {
            glam::Vec2::from_angle(step as f32 * std::f32::consts::TAU / 24.0) * radius * pose.scale
        });
        let rim = rim.filter_map(|way| place(pose.position + Vec3::new(way.x, 0.0, way.y)));
        painter.add(Shape::closed_line(rim.collect(), Stroke::new(1.5, color)));
    }
}
