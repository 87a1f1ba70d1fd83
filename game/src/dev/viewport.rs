//! What the panels leave of the window: a click picks an entity, and outlines are drawn.

use std::f32::consts::TAU;

use egui::{Color32, Painter, Pos2, Sense, Shape, Stroke, Ui};
use glam::{IVec3, Mat4, Vec2, Vec3, vec2};
use voxcade_defs::EntityId;
use voxcade_sim::{Pose, View, World};

use crate::session::Session;
use crate::stage::on_screen;

/// Points within which a click finds even the smallest thing.
const LEAST_RADIUS: f32 = 14.0;
const OUTLINE_CORNERS: u32 = 24;

pub struct Viewport<'a> {
    world: &'a World,
    view: &'a View,
    to_clip: Mat4,
    window_size: Vec2,
}

/// Roughly what an entity covers of the window.
#[derive(Clone, Copy)]
struct Disc {
    id: EntityId,
    middle: Pos2,
    radius: f32,
}

impl<'a> Viewport<'a> {
    pub fn new(ui: &Ui, session: &'a Session, to_clip: Mat4) -> Self {
        let window = ui.ctx().viewport_rect();
        let window_size = vec2(window.width(), window.height());
        Self { world: session.world(), view: &session.view.latest, to_clip, window_size }
    }

    pub fn show(&self, ui: &mut Ui, picked: &mut EntityId, shows_colliders: bool) {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK);
        if response.clicked()
            && let Some(click) = response.interact_pointer_pos()
        {
            *picked = self.entity_at(click).unwrap_or_default();
        }
        if let Some(disc) = self.disc_of(*picked) {
            painter.circle_stroke(disc.middle, disc.radius + 3.0, Stroke::new(2.0, Color32::WHITE));
        }
        if shows_colliders {
            self.outline_colliders(&painter);
        }
    }

    fn project(&self, point: Vec3) -> Option<Pos2> {
        let at = on_screen(point, self.to_clip, self.window_size)?;
        Some(Pos2::new(at.x, at.y))
    }

    /// `radius` is in the entity's own units.
    fn disc(&self, id: EntityId, pose: &Pose, radius: f32) -> Option<Disc> {
        let middle = self.project(pose.position)?;
        let rim = self.project(pose.position + Vec3::X * radius * pose.scale)?;
        Some(Disc { id, middle, radius: middle.distance(rim).max(LEAST_RADIUS) })
    }

    /// Those of the models, then those of the sprites.
    fn discs(&self) -> impl Iterator<Item = Disc> {
        let models = self.view.models.iter().filter_map(|model| {
            let info = self.world.content().model(&model.renderer.mesh)?;
            let [low, high] = info.model.bounds.map(IVec3::from);
            let radius = (high - low).max_element() as f32 * model.renderer.voxel_size / 2.0;
            self.disc(model.id, &model.pose, radius)
        });
        let sprites = self.view.sprites.iter();
        models.chain(sprites.filter_map(|shown| self.disc(shown.id, &shown.pose, shown.sprite.size / 2.0)))
    }

    fn entity_at(&self, click: Pos2) -> Option<EntityId> {
        let hit = self.discs().filter(|disc| disc.middle.distance(click) <= disc.radius);
        // A near, small thing wins over the scenery behind it.
        let nearest = hit.min_by_key(|disc| (disc.middle.distance(click) + disc.radius / 2.0) as u32)?;
        Some(nearest.id)
    }

    /// An entity that shows nothing has the smallest.
    fn disc_of(&self, id: EntityId) -> Option<Disc> {
        if let Some(disc) = self.discs().find(|disc| disc.id == id) {
            return Some(disc);
        }
        if !self.world.entities.identities.has(id) {
            return None;
        }
        let middle = self.project(self.world.entities.position(id))?;
        Some(Disc { id, middle, radius: LEAST_RADIUS })
    }

    fn outline_colliders(&self, painter: &Painter) {
        let tables = &self.world.entities.tables;
        for (id, target) in tables.target_handler.iter() {
            self.outline(painter, id, target.radius, Color32::GREEN);
        }
        for (id, shot) in tables.projectile.iter() {
            self.outline(painter, id, shot.radius, Color32::RED);
        }
        for (id, pickup) in tables.pickup.iter() {
            self.outline(painter, id, pickup.radius, Color32::YELLOW);
        }
    }

    fn outline(&self, painter: &Painter, id: EntityId, radius: f32, color: Color32) {
        if !self.world.entities.is_active(id) {
            return;
        }
        let pose = self.world.entities.pose(id);
        let corners = (0..OUTLINE_CORNERS).filter_map(|corner| {
            let angle = corner as f32 * TAU / OUTLINE_CORNERS as f32;
            let offset = Vec2::from_angle(angle) * radius * pose.scale;
            self.project(pose.position + Vec3::new(offset.x, 0.0, offset.y))
        });
        painter.add(Shape::closed_line(corners.collect(), Stroke::new(1.5, color)));
    }
}
