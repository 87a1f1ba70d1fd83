//! The scene graph: from an entity's own space to the world's.

use glam::{Vec2, Vec3, Vec3Swizzles};
use voxcade_defs::components::MeshRenderer;
use voxcade_defs::{EntityId, Name};

use super::entities::MAX_DEPTH;
use super::{Identity, World};
use crate::{ModelInfo, Pose};

impl World {
    /// An entity's identity, then its parent's, and so on up.
    pub(crate) fn lineage(&self, id: EntityId) -> impl Iterator<Item = (EntityId, &Identity)> {
        let find = |id: EntityId| Some((id, self.identities.get(id)?));
        std::iter::successors(find(id), move |(_, identity)| find(identity.parent))
            .take(MAX_DEPTH as usize + 1)
    }

    pub(crate) fn parent(&self, id: EntityId) -> EntityId {
        self.identities.get(id).map(|identity| identity.parent).unwrap_or_default()
    }

    pub(crate) fn children(&self, id: EntityId) -> &[EntityId] {
        self.identities.get(id).map_or(&[], |identity| &identity.children)
    }

    /// Whether an entity, or anything beneath it, has this name.
    pub(crate) fn holds_named(&self, id: EntityId, name: &Name) -> bool {
        self.identities.get(id).is_some_and(|identity| {
            identity.name == *name || identity.children.iter().any(|&child| self.holds_named(child, name))
        })
    }

    /// Whether an entity is alive and in play.
    pub fn is_active(&self, id: EntityId) -> bool {
        self.identities.has(id) && self.lineage(id).all(|(_, identity)| !identity.dormant)
    }

    pub(crate) fn model_of(&self, id: EntityId) -> Option<(&MeshRenderer, &ModelInfo)> {
        let renderer = self.tables.mesh_renderer.get(id)?;
        Some((renderer, self.content.model(&renderer.mesh)?))
    }

    /// An attachment point of an entity's model, in the entity's own space.
    pub(crate) fn attachment(&self, id: EntityId, name: &Name) -> Option<Pose> {
        let (renderer, model) = (!name.is_empty()).then(|| self.model_of(id))??;
        let point = model.attachment(name, renderer.frame)?;
        Some(Pose { position: point.position * renderer.voxel_size, ..point })
    }

    /// The space that an entity's `Transform` is in.
    pub(crate) fn parent_pose(&self, id: EntityId) -> Option<Pose> {
        let identity = self.identities.get(id).filter(|identity| identity.parent != EntityId::default())?;
        let parent = self.pose(identity.parent);
        Some(self.attachment(identity.parent, &identity.attach).map_or(parent, |point| parent.then(point)))
    }

    /// A distance in world space, in the space that an entity's `Transform` is in.
    pub(crate) fn in_parent_space(&self, id: EntityId, distance: Vec3) -> Vec3 {
        self.parent_pose(id).map_or(distance, |parent| parent.rotation.inverse() * distance / parent.scale)
    }

    /// An entity in world space.
    pub fn pose(&self, id: EntityId) -> Pose {
        let own = self.tables.transform.get(id).map(Pose::from).unwrap_or_default();
        self.parent_pose(id).map_or(own, |parent| parent.then(own))
    }

    /// An entity's position in world space.
    pub fn position(&self, id: EntityId) -> Vec3 {
        let own = self.tables.transform.get(id).map(|transform| transform.position).unwrap_or_default();
        self.parent_pose(id).map_or(own, |parent| parent.point(own))
    }

    /// Moves an entity to a position in world space.
    pub(crate) fn set_position(&mut self, id: EntityId, position: Vec3) {
        let position = self.parent_pose(id).unwrap_or_default().local_point(position);
        self.tables.transform.get_mut(id).into_iter().for_each(|transform| transform.position = position);
    }

    /// Where a collider was when the tick began, unless it is new or has jumped.
    pub(crate) fn start(&self, id: EntityId) -> Option<Vec2> {
        self.scratch.starts.get(id.index as usize).filter(|start| start.0 == id).map(|start| start.1)
    }

    /// Says that an entity jumped to where it is, and so touched nothing on the way.
    pub(crate) fn jumped(&mut self, id: EntityId) {
        self.scratch
            .starts
            .get_mut(id.index as usize)
            .into_iter()
            .for_each(|start| start.0 = EntityId::default());
        self.children(id).to_vec().into_iter().for_each(|child| self.jumped(child));
    }

    /// The position of the nearest player that is in play.
    pub(crate) fn nearest_player(&self, from: Vec3) -> Option<Vec3> {
        let players = self.tables.player_control.ids().iter().filter(|&&id| self.is_active(id));
        let distance = |point: &Vec3| (*point - from).xz().length_squared();
        players.map(|&id| self.position(id)).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}
