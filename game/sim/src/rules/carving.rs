//! Voxel destruction. A shot meets and carves upright columns of a model; what that cuts loose falls.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use glam::{IVec3, Vec2, Vec3, Vec3Swizzles};
use voxcade_defs::components::{Destructible, Support};
use voxcade_defs::{EntityId, Name};
use voxcade_voxel::{Grid, MAX_SIDE};

use super::players;
use super::solid::Solid;
use crate::content::{Span, Spans, VoxelCollider};
use crate::cue::{Cue, MAX_EACH, Scatter};
use crate::entities::Entities;
use crate::outbox::Outbox;

/// A child on an attachment point is held by the voxels within this many cells of it.
const GRIP: i32 = 4;
/// Cells that are looked through in a step of a script's work.
const CELLS_PER_STEP: usize = 4;

pub struct Hit {
    pub damage: f32,
    /// A radius in voxels.
    pub carve: f32,
    pub point: Vec3,
    /// The shot's.
    pub velocity: Vec3,
}

/// What must be destroyed after a hit has been carved out.
#[derive(Default)]
pub struct Aftermath {
    /// Those whose attachment points have lost their voxels.
    pub fallen_children: Vec<EntityId>,
    /// Whether too little of the entity is left to stand.
    pub collapses: bool,
}

/// Stops the run if a destructible model does not fit in one grid, as shots would miss the rest of it.
pub fn refuse_oversized(entities: &Entities, outbox: &mut Outbox) {
    let mut models = entities.tables.destructible.ids().iter().filter_map(|&id| entities.model_of(id));
    if let Some((renderer, _)) = models.find(|(_, info)| info.collider().is_cut) {
        outbox.fail(format!(
            "the model `{}` is over {MAX_SIDE} voxels across, which is too large for a `Destructible`; \
             split it among children",
            *renderer.mesh
        ));
    }
}

/// The radius around a destructible entity's voxels at rest, before its scale.
pub fn voxel_radius(entities: &Entities, id: EntityId) -> Option<f32> {
    if !entities.tables.destructible.has(id) {
        return None;
    }
    let (renderer, info) = entities.model_of(id)?;
    let collider = info.collider();
    let far = collider.corner + Vec3::from(collider.solid.size().map(|side| side as f32));
    Some(collider.corner.abs().max(far.abs()).length() * renderer.voxel_size)
}

/// The same, for wherever its rig may put them.
pub fn voxel_reach(entities: &Entities, id: EntityId) -> Option<f32> {
    let at_rest = voxel_radius(entities, id)?;
    let (renderer, info) = entities.model_of(id)?;
    if renderer.pose.is_empty() {
        return Some(at_rest);
    }
    Some(info.limbs_at(renderer.frame).reach * renderer.voxel_size)
}

/// When, between 0 and 1, a circle that moves along `line` first touches a voxel, and where.
pub fn first_voxel(entities: &Entities, id: EntityId, line: [Vec2; 2], radius: f32) -> Option<(f32, Vec2)> {
    let solid = Solid::of(entities, id)?;
    let level = entities.position(id).y;
    let [from, to] = line.map(|point| solid.pose.local_point(Vec3::new(point.x, level, point.y)));
    let (time, middle) = solid.first_touched(from.xz(), to.xz(), radius / solid.pose.scale)?;
    Some((time, solid.pose.point(Vec3::new(middle.x, from.y, middle.y)).xz()))
}

/// Whether an entity's model has a part of this name with voxels left.
pub fn has_part(entities: &Entities, id: EntityId, name: &Name) -> bool {
    let Some(solid) = Solid::of(entities, id) else { return false };
    let parts = &solid.info.model.parts;
    let is_within = |part: usize| {
        std::iter::successors(Some(part), |&part| parts[part].parent).any(|part| parts[part].name == **name)
    };
    let within: Vec<bool> = (0..parts.len()).map(is_within).collect();
    let is_left = |span: &Span| span.cells().any(|index| !VoxelCollider::is_carved(solid.carved, index));
    within.contains(&true)
        && solid.collider.spans.0.iter().any(|span| within[usize::from(span.part)] && is_left(span))
}

/// Shows an entity flying apart into its own voxels, unless this tick has more than can be shown.
pub fn burst(entities: &Entities, outbox: &mut Outbox, id: EntityId, push: Vec3) {
    if outbox.burst_voxels >= MAX_EACH {
        return;
    }
    let Some(solid) = Solid::of(entities, id) else { return };
    let left = solid.collider.left(solid.carved);
    outbox.count_steps(solid.collider.spans.0.len() + left.count() / CELLS_PER_STEP);
    let cells: Vec<_> = left.cells().filter(|&index| solid.frame.cells()[index] != 0).collect();
    let cue = solid.debris(&cells, Scatter::Burst, entities.position(id), push);
    if let Cue::Debris { voxels, .. } = &cue {
        outbox.burst_voxels += voxels.len();
    }
    outbox.cues.push(cue);
}

/// Carves a hit out of an entity, if it is destructible.
pub fn carve(entities: &mut Entities, cues: &mut Vec<Cue>, id: EntityId, hit: &Hit) -> Aftermath {
    let Some(settings) = entities.tables.destructible.get(id) else { return Aftermath::default() };
    let Some(solid) = Solid::of(entities, id) else { return Aftermath::default() };
    let radius = hit.carve * settings.softness / libm::sqrtf(players::toughness(entities, id));
    if radius <= 0.0 {
        return Aftermath::default();
    }
    let mut left = solid.collider.left(solid.carved);
    let held_before = held_children(entities, id, &solid, &left);
    let dug = dig(&solid, &mut left, hit, radius);
    cues.push(solid.debris(&dug, Scatter::Chips, hit.point, hit.velocity));
    for piece in take_loose_pieces(solid.collider, &mut left, settings) {
        let cells: Vec<_> = piece.cells().collect();
        cues.push(solid.debris(&cells, Scatter::Fall, entities.position(id), hit.velocity));
    }
    let still_held = BTreeSet::from_iter(held_children(entities, id, &solid, &left));
    let fallen_children = held_before.into_iter().filter(|child| !still_held.contains(child)).collect();
    let collapses = left.count() as f32 <= settings.collapse * solid.collider.spans.count() as f32;
    let carved = solid.collider.carved_to(&left);
    let tables = &mut entities.tables;
    if let Some(own) = tables.destructible.get_mut(id)
        && let Some(renderer) = tables.mesh_renderer.get(id)
    {
        own.model = (*renderer.mesh).clone();
        own.carved = carved.into();
    }
    Aftermath { fallen_children, collapses }
}

/// The children that sit on an attachment point with voxels near it.
fn held_children(entities: &Entities, id: EntityId, solid: &Solid, left: &Spans) -> Vec<EntityId> {
    let is_held = |child: &EntityId| {
        let Some(identity) = entities.identities.get(*child) else { return false };
        let Some(point) = solid.info.resting_attachment(&identity.attach, 0) else { return false };
        let place = (point.position - solid.collider.corner).clamp(Vec3::splat(-1e3), Vec3::splat(1e3));
        has_voxels_near(&solid.collider.solid, left, place.as_ivec3())
    };
    entities.children(id).iter().copied().filter(is_held).collect()
}

fn has_voxels_near(grid: &Grid, left: &Spans, cell: IVec3) -> bool {
    let first_x = (cell.x - GRIP).max(0);
    let last_x = (cell.x + GRIP).min(grid.size()[0] as i32 - 1);
    for y in cell.y - GRIP..=cell.y + GRIP {
        for z in cell.z - GRIP..=cell.z + GRIP {
            if let Some(first) = grid.index([first_x, y, z])
                && let Some(last) = grid.index([last_x, y, z])
                && left.meets(first..last + 1)
            {
                return true;
            }
        }
    }
    false
}

/// Empties the columns around a hit, with a ragged rim, and returns the cells that were filled.
fn dig(solid: &Solid, left: &mut Spans, hit: &Hit, radius: f32) -> Vec<usize> {
    let inward = (solid.pose.rotation.inverse() * hit.velocity).xz().normalize_or_zero();
    let centre = solid.pose.local_point(hit.point).xz() + inward * radius * 0.4;
    let mut dug = Vec::new();
    let mut rising = BTreeSet::new();
    for (index, distance) in solid.cells_around(centre, radius + 1.0) {
        let ragged = ((index as u32).wrapping_mul(0x9e37_79b9) >> 30) as f32 / 4.0;
        if distance <= radius + ragged && left.meets(index..index + 1) && rising.insert(index) {
            dug.push(index);
        }
    }
    *left = left.without(rising.into_iter().map(|index| index..index + 1));
    dug
}

/// Takes out the parts that are too worn and the pieces that nothing holds, and returns them.
fn take_loose_pieces(collider: &VoxelCollider, left: &mut Spans, settings: &Destructible) -> Vec<Spans> {
    // The largest part is what the others break off from.
    let sizes = &collider.part_sizes;
    let trunk = (0..sizes.len()).max_by_key(|&part| sizes[part]);
    let mut loose = trunk.map_or_else(Vec::new, |trunk| worn_parts(sizes, trunk, left, settings));
    take_out(left, &loose);
    let unsupported = unsupported_pieces(collider, trunk, left, settings.support);
    take_out(left, &unsupported);
    loose.extend(unsupported);
    loose
}

fn worn_parts(sizes: &[usize], trunk: usize, left: &Spans, settings: &Destructible) -> Vec<Spans> {
    let mut parts = vec![Spans::default(); sizes.len()];
    for &span in &left.0 {
        parts[usize::from(span.part)].0.push(span);
    }
    let mut worn = Vec::new();
    for (cells, &whole) in parts.into_iter().zip(sizes) {
        let is_worn = cells.count() as f32 <= settings.part_collapse * whole as f32;
        if is_worn && whole != sizes[trunk] && !cells.0.is_empty() {
            worn.push(cells);
        }
    }
    worn
}

fn unsupported_pieces(
    collider: &VoxelCollider,
    trunk: Option<usize>,
    left: &Spans,
    support: Support,
) -> Vec<Spans> {
    let cells_in_trunk = |piece: &Spans| -> usize {
        let spans = piece.0.iter().filter(|span| trunk == Some(span.part.into()));
        spans.map(|span| span.cells().len()).sum()
    };
    let mut pieces = left.pieces(collider.solid.size());
    pieces.sort_by_cached_key(|piece| Reverse((cells_in_trunk(piece), piece.count())));
    // A model may be drawn in separate islands, and each of those keeps its own largest piece.
    let mut islands_seen = BTreeSet::new();
    pieces.retain(|piece| match support {
        Support::Largest => !islands_seen.insert(piece.0[0].island),
        Support::Ground => piece.0.iter().all(|span| collider.solid.cell(span.start)[1] != 0),
    });
    pieces
}

fn take_out(left: &mut Spans, pieces: &[Spans]) {
    if !pieces.is_empty() {
        let mut gaps: Vec<_> = pieces.iter().flat_map(|piece| &piece.0).map(Span::cells).collect();
        gaps.sort_unstable_by_key(|gap| gap.start);
        *left = left.without(gaps);
    }
}
