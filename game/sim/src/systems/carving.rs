//! Voxel destruction. A shot meets and carves upright columns of a model; what that cuts loose falls.

use std::collections::BTreeSet;

use glam::{IVec3, Vec2, Vec3, Vec3Swizzles};
use voxcade_defs::components::{Destructible, Support};
use voxcade_defs::{EntityId, Name};
use voxcade_voxel::{Grid, MAX_SIDE};

use super::damage::Hit;
use crate::content::{Span, Spans};
use crate::effects::{MAX_EACH, Scatter};
use crate::space::first_touch;
use crate::{Body, Cue, ModelInfo, Pose, World};

/// How far a column reaches from its middle, in cells.
const COLUMN_RADIUS: f32 = 0.62;
/// A child on an attachment point is held by the voxels within this many cells of it.
const GRIP: i32 = 4;
/// A burst of a larger model shows only some of its voxels, enlarged.
const MAX_DEBRIS: usize = 6000;

/// An entity's model, as it is now.
struct Solid<'a> {
    info: &'a ModelInfo,
    body: &'a Body,
    frame: &'a Grid,
    carved: &'a [u32],
    /// From the body's cells to the world.
    pose: Pose,
}

impl Solid<'_> {
    fn is_filled(&self, cell: [i32; 3]) -> bool {
        self.frame
            .index(cell)
            .is_some_and(|index| self.frame.cells()[index] != 0 && !Body::is_carved(self.carved, index))
    }

    /// The columns whose middles may be within `radius` of the line from `a` to `b`.
    fn columns(&self, a: Vec2, b: Vec2, radius: f32) -> impl Iterator<Item = (i32, i32, Vec2)> + use<> {
        let [width, _, depth] = self.frame.size().map(|side| side as i32);
        let (low, high) = ((a.min(b) - radius).as_ivec2(), (a.max(b) + radius).as_ivec2());
        let rows = low.y.max(0)..=high.y.min(depth - 1);
        rows.flat_map(move |z| {
            (low.x.max(0)..=high.x.min(width - 1)).map(move |x| (x, z, Vec2::new(x as f32, z as f32) + 0.5))
        })
    }

    fn debris(&self, cells: &[usize], scatter: Scatter, from: Vec3, push: Vec3) -> Cue {
        let stride = cells.len().div_ceil(MAX_DEBRIS).max(1);
        let shown = cells.iter().step_by(stride).filter(|&&index| self.frame.cells()[index] != 0);
        let voxels = shown.map(|&index| {
            (
                self.pose.point(IVec3::from(self.frame.cell(index)).as_vec3() + 0.5),
                self.info.palette[self.frame.cells()[index]],
            )
        });
        Cue::Debris {
            voxels: voxels.collect(),
            size: self.pose.scale * libm::cbrtf(stride as f32),
            scatter,
            from,
            push,
        }
    }
}

impl World {
    fn solid(&self, id: EntityId) -> Option<Solid<'_>> {
        let (renderer, info) = self.model_of(id)?;
        let body = info.body();
        let pose = self
            .pose(id)
            .then(Pose { scale: renderer.voxel_size, ..Pose::at(body.corner * renderer.voxel_size) });
        Some(Solid {
            info,
            body,
            frame: body.frame(info, renderer.frame),
            carved: self.carved(id).map_or(&[], |carved| carved),
            pose,
        })
    }

    /// The cells that are gone from the model that an entity shows now.
    pub(crate) fn carved(&self, id: EntityId) -> Option<&voxcade_defs::Shared<u32>> {
        let (destructible, renderer) =
            (self.tables.destructible.get(id)?, self.tables.mesh_renderer.get(id)?);
        (destructible.model == *renderer.mesh).then_some(&destructible.carved)
    }

    /// Stops the run if a destructible model does not fit in one grid, as shots would miss the rest of it.
    pub(crate) fn refuse_oversized(&mut self) {
        let mut models = self.tables.destructible.ids().iter().filter_map(|&id| self.model_of(id));
        if let Some((renderer, _)) = models.find(|(_, info)| info.body().is_cut) {
            self.fail(format!("the model `{}` is over {MAX_SIDE} voxels across, which is too large for a `Destructible`; split it among children", *renderer.mesh));
        }
    }

    /// The radius around a destructible entity's voxels, before its scale.
    pub(crate) fn body_radius(&self, id: EntityId) -> Option<f32> {
        let (renderer, info) = self.tables.destructible.get(id).and_then(|_| self.model_of(id))?;
        let body = info.body();
        let far = body.corner + Vec3::from(body.solid.size().map(|side| side as f32));
        Some(body.corner.abs().max(far.abs()).length() * renderer.voxel_size)
    }

    /// When, between 0 and 1, a circle that moves along `line` first touches a voxel, and where.
    pub(crate) fn first_voxel(&self, id: EntityId, line: [Vec2; 2], radius: f32) -> Option<(f32, Vec2)> {
        let (solid, level) = (self.solid(id)?, self.position(id).y);
        let [from, to] = line.map(|point| solid.pose.local_point(Vec3::new(point.x, level, point.y)));
        let (reach, height) = (radius / solid.pose.scale + COLUMN_RADIUS, solid.frame.size()[1] as i32);
        let touched = solid.columns(from.xz(), to.xz(), reach).filter_map(|(x, z, middle)| {
            let time = first_touch(from.xz() - middle, to.xz() - middle, reach)?;
            (0..height)
                .any(|y| solid.is_filled([x, y, z]))
                .then(|| (time, middle.distance_squared(from.xz()), middle))
        });
        let (time, _, middle) = touched.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)))?;
        Some((time, solid.pose.point(Vec3::new(middle.x, from.y, middle.y)).xz()))
    }

    /// Whether an entity's model has a part of this name with voxels left.
    pub(crate) fn has_part(&self, id: EntityId, name: &Name) -> bool {
        let Some(solid) = self.solid(id) else { return false };
        let parts = &solid.info.model.parts;
        let is_within = |part: usize| {
            std::iter::successors(Some(part), |&part| parts[part].parent)
                .any(|part| parts[part].name == **name)
        };
        let within: Vec<bool> = (0..parts.len()).map(is_within).collect();
        let is_left = |span: &Span| span.cells().any(|index| !Body::is_carved(solid.carved, index));
        within.contains(&true)
            && solid.body.spans.0.iter().any(|span| within[usize::from(span.part)] && is_left(span))
    }

    /// Shows an entity flying apart into its own voxels, unless this tick has more than can be shown.
    pub(crate) fn burst(&mut self, id: EntityId, push: Vec3) {
        let cue = (self.scratch.burst_voxels < MAX_EACH).then(|| self.solid(id)).flatten().map(|solid| {
            let left = solid.body.left(solid.carved);
            let cells: Vec<_> = left.cells().filter(|&index| solid.frame.cells()[index] != 0).collect();
            solid.debris(&cells, Scatter::Burst, self.position(id), push)
        });
        if let Some(Cue::Debris { voxels, .. }) = &cue {
            self.scratch.burst_voxels += voxels.len();
        }
        self.scratch.cues.extend(cue);
    }

    /// Carves a hit out of a destructible entity, and says whether too little of it is left to stand.
    pub(crate) fn carve(&mut self, id: EntityId, hit: &Hit) -> bool {
        let Some(settings) = self.tables.destructible.get(id) else { return false };
        let Some(solid) = self.solid(id) else { return false };
        let radius = hit.carve * settings.softness;
        if radius <= 0.0 {
            return false;
        }
        let mut left = solid.body.left(solid.carved);
        let held = self.held_children(id, &solid, &left);
        let mut cues =
            vec![solid.debris(&dig(&solid, &mut left, hit, radius), Scatter::Chips, hit.point, hit.velocity)];
        for piece in loose_pieces(solid.body, &mut left, settings) {
            cues.push(solid.debris(
                &piece.cells().collect::<Vec<_>>(),
                Scatter::Fall,
                self.position(id),
                hit.velocity,
            ));
        }
        let (still_held, carved) = (self.held_children(id, &solid, &left), solid.body.carved_to(&left));
        let collapses = left.count() as f32 <= settings.collapse * solid.body.spans.count() as f32;
        let model =
            self.tables.mesh_renderer.get(id).map(|renderer| (*renderer.mesh).clone()).unwrap_or_default();
        if let Some(own) = self.tables.destructible.get_mut(id) {
            (own.model, own.carved) = (model, carved.into());
        }
        self.scratch.cues.extend(cues);
        held.into_iter()
            .filter(|child| !still_held.contains(child))
            .for_each(|child| self.destroy(child, hit.velocity));
        collapses
    }

    /// The children that sit on an attachment point with voxels near it.
    fn held_children(&self, id: EntityId, solid: &Solid, left: &Spans) -> Vec<EntityId> {
        let grid = &solid.body.solid;
        let grips = |[x, y, z]: [i32; 3]| {
            let ends = [(x - GRIP).max(0), (x + GRIP).min(grid.size()[0] as i32 - 1)];
            let mut rows = (-GRIP..=GRIP)
                .flat_map(|up| (-GRIP..=GRIP).map(move |along| ends.map(|x| [x, y + up, z + along])));
            rows.any(|[first, last]| {
                grid.index(first)
                    .zip(grid.index(last))
                    .is_some_and(|(first, last)| left.meets(first..last + 1))
            })
        };
        let is_held = |child: &EntityId| {
            let point =
                self.identities.get(*child).and_then(|identity| solid.info.attachment(&identity.attach, 0));
            point
                .map(|point| {
                    (point.position - solid.body.corner)
                        .clamp(Vec3::splat(-1e3), Vec3::splat(1e3))
                        .as_ivec3()
                        .to_array()
                })
                .is_some_and(grips)
        };
        self.children(id).iter().copied().filter(is_held).collect()
    }
}

/// Empties the columns around a hit, with a ragged rim, and returns the cells that were filled.
fn dig(solid: &Solid, left: &mut Spans, hit: &Hit, radius: f32) -> Vec<usize> {
    let inward = (solid.pose.rotation.inverse() * hit.velocity).xz().normalize_or_zero();
    let centre = solid.pose.local_point(hit.point).xz() + inward * radius * 0.4;
    let (whole, mut dug) = (&solid.body.solid, Vec::new());
    for (x, z, middle) in solid.columns(centre, centre, radius + 1.0) {
        for index in (0..whole.size()[1] as i32).filter_map(|y| whole.index([x, y, z])) {
            let ragged = ((index as u32).wrapping_mul(0x9e37_79b9) >> 30) as f32 / 4.0;
            if whole.cells()[index] != 0
                && middle.distance(centre) <= radius + ragged
                && left.meets(index..index + 1)
            {
                dug.push(index);
            }
        }
    }
    let mut rising = dug.clone();
    rising.sort_unstable();
    *left = left.without(rising.into_iter().map(|index| index..index + 1));
    dug
}

/// Takes out the parts that are too worn and the pieces that nothing holds, and returns them.
fn loose_pieces(body: &Body, left: &mut Spans, settings: &Destructible) -> Vec<Spans> {
    let mut parts = vec![Spans::default(); body.part_sizes.len()];
    if !parts.is_empty() {
        left.0.iter().for_each(|&span| parts[usize::from(span.part)].0.push(span));
    }
    // The largest part is what the others break off from.
    let (trunk, trunk_part) = body.part_sizes.iter().copied().zip(0usize..).max().unzip();
    let worn = parts.into_iter().zip(&body.part_sizes).filter(|&(ref cells, &whole)| {
        Some(whole) != trunk
            && !cells.0.is_empty()
            && cells.count() as f32 <= settings.part_collapse * whole as f32
    });
    let mut loose: Vec<Spans> = worn.map(|(cells, _)| cells).collect();
    take_out(left, &loose);
    let (mut pieces, first_piece) = (left.pieces(body.solid.size()), loose.len());
    let in_trunk = |piece: &Spans| -> usize {
        piece
            .0
            .iter()
            .filter(|span| trunk_part == Some(span.part.into()))
            .map(|span| span.cells().len())
            .sum()
    };
    pieces.sort_by_cached_key(|piece| std::cmp::Reverse((in_trunk(piece), piece.count())));
    // A model may be drawn in separate islands, and each of those keeps its own largest piece.
    let mut islands_seen = BTreeSet::new();
    loose.extend(pieces.into_iter().filter(|piece| match settings.support {
        Support::Largest => !islands_seen.insert(piece.0[0].island),
        Support::Ground => piece.0.iter().all(|span| body.solid.cell(span.start)[1] != 0),
    }));
    take_out(left, &loose[first_piece..]);
    loose
}

fn take_out(left: &mut Spans, pieces: &[Spans]) {
    if !pieces.is_empty() {
        let mut gaps: Vec<_> = pieces.iter().flat_map(|piece| &piece.0).map(Span::cells).collect();
        gaps.sort_unstable_by_key(|gap| gap.start);
        *left = left.without(gaps);
    }
}
