//! All entities, and the scene graph: from an entity's own space to the world's.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{Vec2, Vec3};
use voxcade_defs::components::{MeshRenderer, PlayerControl};
use voxcade_defs::{ComponentKind, EntityId, Mode, Name, Value};

use super::identity::{Identity, MAX_DEPTH, Slots};
use super::table::{Table, Tables};
use crate::content::{Content, ModelInfo};
use crate::space::Pose;

/// The steps of a script's work that it takes to go from one space to the one above it.
const STEPS_PER_PARENT: usize = 4;

/// Up to this many children, one that goes is taken off its parent's list at once.
const FEW_CHILDREN: usize = 64;

/// The entities of a run.
#[derive(Clone)]
pub struct Entities {
    /// The components.
    pub tables: Tables,
    /// One for each live entity. Its name must not be changed, or [`Self::named`] would miss it.
    pub identities: Table<Identity>,
    pub(crate) slots: Slots,
    /// What the names in components refer to.
    pub(crate) content: Arc<Content>,
    /// The run's, which its progress holds for a snapshot.
    pub(crate) mode: Mode,
    /// By slot, where each collider was on the play plane when the tick began. It is in no snapshot.
    pub(crate) starts: Vec<(EntityId, Vec2)>,
    /// The hash of the name and the row in `identities` of each entity that has a name.
    pub(crate) names: BTreeSet<(u64, usize)>,
    /// Within a tick, the parents whose lists still hold children that are gone, and how many.
    pub(crate) gone_children: Option<BTreeMap<EntityId, usize>>,
}

impl Entities {
    pub(crate) fn new(content: Arc<Content>, mode: Mode) -> Self {
        Self {
            tables: Tables::default(),
            identities: Table::default(),
            slots: Slots::default(),
            content,
            mode,
            starts: Vec::new(),
            names: BTreeSet::new(),
            gone_children: None,
        }
    }

    /// How many entities of each prefab are alive.
    pub fn live(&self) -> BTreeMap<String, usize> {
        let mut counts = BTreeMap::<&str, usize>::new();
        for (_, identity) in self.identities.iter() {
            if !identity.prefab.is_empty() && !identity.dormant {
                *counts.entry(&identity.prefab).or_default() += 1;
            }
        }
        counts.into_iter().map(|(prefab, count)| (prefab.to_owned(), count)).collect()
    }

    /// The entities with this name. None has the empty one.
    pub fn named<'a>(&'a self, name: &'a Name) -> impl Iterator<Item = EntityId> + Clone + 'a {
        let rows = self.names.range((name.hash(), 0)..=(name.hash(), usize::MAX));
        rows.map(|&(_, row)| self.identities.ids()[row])
    }

    /// Makes [`Self::named`] find the identities from this row on.
    pub(crate) fn index_names(&mut self, first_row: usize) {
        for (row, &id) in self.identities.ids().iter().enumerate().skip(first_row) {
            if let Some(identity) = self.identities.get(id).filter(|identity| !identity.name.is_empty()) {
                self.names.insert((identity.name.hash(), row));
            }
        }
    }

    /// Removes an identity. The last takes its row.
    pub(super) fn take_identity(&mut self, id: EntityId) -> Option<Identity> {
        let row = self.identities.row(id)?;
        let identity = self.identities.take(id)?;
        if !identity.name.is_empty() {
            self.names.remove(&(identity.name.hash(), row));
        }
        let ids = self.identities.ids();
        if let Some(moved) = ids.get(row).and_then(|&id| self.identities.get(id))
            && !moved.name.is_empty()
        {
            self.names.remove(&(moved.name.hash(), ids.len()));
            self.names.insert((moved.name.hash(), row));
        }
        Some(identity)
    }

    /// A field of an entity's component, if it has that component.
    pub fn field(&self, id: EntityId, kind: ComponentKind, key: &str) -> Option<Value> {
        self.tables.of(kind).field(id, key)
    }

    /// The types of an entity's components.
    pub fn kinds(&self, id: EntityId) -> impl Iterator<Item = ComponentKind> {
        ComponentKind::ALL.iter().copied().filter(move |&kind| self.tables.of(kind).holds(id))
    }

    /// An entity's identity, then its parent's, and so on up.
    pub(crate) fn lineage(&self, id: EntityId) -> impl Iterator<Item = (EntityId, &Identity)> {
        let find = |id: EntityId| Some((id, self.identities.get(id)?));
        std::iter::successors(find(id), move |(_, identity)| find(identity.parent))
            .take(MAX_DEPTH as usize + 1)
    }

    /// The index of the player that an entity is, or is beneath.
    pub fn player_above(&self, id: EntityId) -> Option<usize> {
        self.lineage(id).find_map(|(id, _)| self.tables.player_control.get(id)).map(PlayerControl::index)
    }

    /// The same, or else of the player whose doing it is, or else the first.
    pub(crate) fn player_of(&self, id: EntityId) -> usize {
        self.player_above(id).unwrap_or_else(|| self.identities.get(id).map_or(0, |own| own.player as usize))
    }

    pub(crate) fn parent(&self, id: EntityId) -> EntityId {
        self.identities.get(id).map(|identity| identity.parent).unwrap_or_default()
    }

    /// Within a tick, some may be gone.
    pub(crate) fn children(&self, id: EntityId) -> &[EntityId] {
        self.identities.get(id).map_or(&[], |identity| &identity.children)
    }

    /// Takes an entity off its parent's list of children.
    pub(super) fn leave_parent(&mut self, id: EntityId, parent: EntityId) {
        if let Some(Identity { children, .. }) = self.identities.get_mut(parent)
            && let Some(place) = children.iter().position(|&child| child == id)
        {
            children.remove(place);
        }
    }

    /// The same for one that is gone. Closing up a long list for each would take its length squared, so within
    /// a tick that waits until half of it is gone.
    pub(super) fn forget_child(&mut self, id: EntityId, parent: EntityId) {
        let listed = self.children(parent).len();
        let Some(gone_children) = self.gone_children.as_mut().filter(|_| listed > FEW_CHILDREN) else {
            return self.leave_parent(id, parent);
        };
        let gone = gone_children.entry(parent).or_default();
        *gone += 1;
        if 2 * *gone > listed {
            gone_children.remove(&parent);
            self.drop_gone_children(parent);
        }
    }

    fn drop_gone_children(&mut self, parent: EntityId) {
        let mut children = self.children(parent).to_vec();
        children.retain(|&child| self.identities.has(child));
        if let Some(identity) = self.identities.get_mut(parent) {
            identity.children = children;
        }
    }

    pub(crate) fn begin_tick(&mut self) {
        self.gone_children = Some(BTreeMap::new());
    }

    /// Makes every list of children exact again.
    pub(crate) fn end_tick(&mut self) {
        for parent in self.gone_children.take().unwrap_or_default().into_keys() {
            self.drop_gone_children(parent);
        }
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
        if name.is_empty() {
            return None;
        }
        let (renderer, model) = self.model_of(id)?;
        let point = model.attachment(name, renderer)?;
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

    /// The steps of a script's work that [`Self::position`] takes.
    pub(crate) fn position_steps(&self, id: EntityId) -> usize {
        let mut steps = 1;
        for (_, identity) in self.lineage(id).filter(|(_, own)| own.parent != EntityId::default()) {
            steps += STEPS_PER_PARENT;
            if !identity.attach.is_empty() {
                steps += self.attachment_steps(identity.parent);
            }
        }
        steps
    }

    /// The steps of a script's work that [`Self::attachment`] takes.
    pub(crate) fn attachment_steps(&self, id: EntityId) -> usize {
        let Some((renderer, info)) = self.model_of(id) else { return 0 };
        STEPS_PER_PARENT * info.model.parts.len() * (1 + renderer.pose.len())
    }

    /// Moves an entity to a position in world space.
    pub(crate) fn set_position(&mut self, id: EntityId, position: Vec3) {
        let local = self.parent_pose(id).unwrap_or_default().local_point(position);
        if let Some(transform) = self.tables.transform.get_mut(id) {
            transform.position = local;
        }
    }

    /// Where a collider was when the tick began, unless it is new or has been teleported.
    pub(crate) fn start(&self, id: EntityId) -> Option<Vec2> {
        let &(owner, start) = self.starts.get(id.index as usize)?;
        (owner == id).then_some(start)
    }

    /// Says that an entity, and all beneath it, touched nothing on the way to where it is. Returns how
    /// many entities that is.
    pub(crate) fn mark_teleported(&mut self, id: EntityId) -> usize {
        if let Some((owner, _)) = self.starts.get_mut(id.index as usize) {
            *owner = EntityId::default();
        }
        let mut count = 1;
        for child in self.children(id).to_vec() {
            count += self.mark_teleported(child);
        }
        count
    }
}
