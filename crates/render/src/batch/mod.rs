//! Sorts a frame into draw calls, and its instances into the bytes of one buffer. It needs no GPU.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::culling::Frustum;
use crate::frame::{Frame, Instance, Quad};
use crate::mesh_layout::MeshLayout;
use crate::resources::{GpuAtlas, GpuMesh};

/// Among more instances than this, every face is likely to be seen.
const MAX_FACE_CULLED_INSTANCES: usize = 128;

/// What batching needs to know of a mesh.
trait MeshHandle {
    fn serial(&self) -> u64;
    fn layout(&self) -> &MeshLayout;
}

impl MeshHandle for GpuMesh {
    fn serial(&self) -> u64 {
        self.0.serial
    }

    fn layout(&self) -> &MeshLayout {
        &self.0.layout
    }
}

/// What batching needs to know of an atlas.
trait AtlasHandle {
    fn serial(&self) -> u64;
    fn scale(&self) -> f32;
}

impl AtlasHandle for GpuAtlas {
    fn serial(&self) -> u64 {
        self.0.serial
    }

    fn scale(&self) -> f32 {
        self.0.scale
    }
}

/// An [`Instance`] as `MeshInput` in `solids.wgsl` takes it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct MeshInstance {
    pub row_x: [f32; 4],
    pub row_y: [f32; 4],
    pub row_z: [f32; 4],
    pub tint: [u8; 4],
    pub lit: f32,
    pub flash: f32,
}

impl MeshInstance {
    fn new(&Instance { transform, tint, lit, flash, .. }: &Instance) -> Self {
        let [row_x, row_y, row_z] = [0, 1, 2].map(|row| transform.row(row).to_array());
        Self { row_x, row_y, row_z, tint, lit, flash }
    }
}

/// Some items that lie together in the buffer.
#[derive(Clone, Default)]
pub struct Span {
    pub bytes: Range<u64>,
    pub count: u32,
}

/// Instances of one mesh, and the range of its indices that each pass draws of them.
pub struct MeshBatch {
    /// Where its first instance is in the frame's list.
    pub first: usize,
    pub span: Span,
    pub shadow: Range<u32>,
    pub opaque: Range<u32>,
    pub blended: Range<u32>,
    /// How far its first instance is along the camera's view.
    depth: f32,
}

/// Quads of one atlas.
pub struct QuadBatch {
    /// Where its first quad is in the frame's list.
    pub first: usize,
    pub span: Span,
}

/// Instances share a batch when these are equal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct BatchKey {
    mesh: u64,
    is_faded: bool,
    casts_shadow: bool,
}

impl BatchKey {
    fn new((mesh, instance): &(impl MeshHandle, Instance)) -> Self {
        Self { mesh: mesh.serial(), is_faded: instance.tint[3] < 255, casts_shadow: instance.shadow }
    }
}

/// One is kept from frame to frame, so that its lists are allocated once.
#[derive(Default)]
pub struct Batches {
    pub meshes: Vec<MeshBatch>,
    pub cubes: Span,
    pub lines: Span,
    pub sprites: Vec<QuadBatch>,
    pub overlay: Vec<QuadBatch>,
    /// What the spans are in.
    pub bytes: Vec<u8>,
    /// Indices into `meshes`.
    by_depth: Vec<usize>,
    /// Room for sorting indices into one of the frame's lists.
    order: Vec<usize>,
}

impl Batches {
    pub fn fill(&mut self, frame: &Frame) {
        self.bytes.clear();
        self.fill_meshes(&frame.meshes, &Frustum::new(&frame.camera));
        self.cubes = push(&mut self.bytes, frame.cubes.iter().copied());
        self.lines = push(&mut self.bytes, frame.lines.iter().flatten().copied());
        self.fill_sprites(&frame.sprites);
        self.fill_overlay(&frame.overlay);
    }

    /// The mesh batches in the order in which what is hidden is not shaded.
    pub fn nearest_first(&self) -> impl Iterator<Item = &MeshBatch> {
        self.by_depth.iter().map(|&index| &self.meshes[index])
    }

    fn fill_meshes(&mut self, meshes: &[(impl MeshHandle, Instance)], frustum: &Frustum) {
        self.order.clear();
        for (index, (mesh, instance)) in meshes.iter().enumerate() {
            // A shadow may fall into the picture from outside it.
            if instance.shadow || frustum.intersects(&instance.transform, mesh.layout().bounds) {
                self.order.push(index);
            }
        }
        let key = |index: usize| BatchKey::new(&meshes[index]);
        self.order.sort_unstable_by_key(|&index| (key(index), index));

        self.meshes.clear();
        for run in self.order.chunk_by(|&a, &b| key(a) == key(b)) {
            let first = run[0];
            let (mesh, first_instance) = &meshes[first];
            let layout = mesh.layout();
            let BatchKey { is_faded, casts_shadow, .. } = key(first);
            let instances = run.iter().map(|&index| &meshes[index].1);
            self.meshes.push(MeshBatch {
                first,
                span: push(&mut self.bytes, instances.clone().map(MeshInstance::new)),
                shadow: if casts_shadow && !is_faded { layout.opaque() } else { 0..0 },
                opaque: if is_faded { 0..0 } else { facing_the_eye(layout, instances, frustum) },
                blended: if is_faded { layout.all() } else { layout.glass() },
                depth: frustum.depth(&first_instance.transform, layout.bounds),
            });
        }

        self.by_depth.clear();
        self.by_depth.extend(0..self.meshes.len());
        let depth = |index: usize| self.meshes[index].depth;
        self.by_depth.sort_unstable_by(|&a, &b| depth(a).total_cmp(&depth(b)).then(a.cmp(&b)));
    }

    fn fill_sprites(&mut self, sprites: &[(impl AtlasHandle, Quad)]) {
        self.order.clear();
        self.order.extend(0..sprites.len());
        self.order.sort_unstable_by_key(|&index| {
            let (atlas, quad) = &sprites[index];
            let covers = quad.additive == 0.0;
            (covers, atlas.serial(), index)
        });
        batch_quads(sprites, &self.order, &mut self.bytes, &mut self.sprites);
    }

    fn fill_overlay(&mut self, overlay: &[(impl AtlasHandle, Quad)]) {
        self.order.clear();
        self.order.extend(0..overlay.len());
        batch_quads(overlay, &self.order, &mut self.bytes, &mut self.overlay);
    }
}

/// The opaque indices that may face the eye in any of `instances`.
fn facing_the_eye<'a>(
    layout: &MeshLayout,
    instances: impl ExactSizeIterator<Item = &'a Instance>,
    frustum: &Frustum,
) -> Range<u32> {
    if instances.len() > MAX_FACE_CULLED_INSTANCES {
        return layout.opaque();
    }
    let mut seen_in_any = [false; 6];
    for instance in instances {
        for (in_any, in_this) in
            seen_in_any.iter_mut().zip(frustum.seen_faces(&instance.transform, layout.bounds))
        {
            *in_any |= in_this;
        }
    }
    layout.opaque_facing(seen_in_any)
}

/// Makes a batch of each stretch of `order` whose quads share an atlas.
fn batch_quads(
    quads: &[(impl AtlasHandle, Quad)],
    order: &[usize],
    bytes: &mut Vec<u8>,
    batches: &mut Vec<QuadBatch>,
) {
    let serial = |index: usize| quads[index].0.serial();
    let in_texels = |&index: &usize| {
        let (atlas, quad) = &quads[index];
        Quad { source: quad.source.map(|pixels| pixels * atlas.scale()), ..*quad }
    };
    batches.clear();
    for run in order.chunk_by(|&a, &b| serial(a) == serial(b)) {
        batches.push(QuadBatch { first: run[0], span: push(bytes, run.iter().map(in_texels)) });
    }
}

fn push<T: Pod>(bytes: &mut Vec<u8>, items: impl Iterator<Item = T>) -> Span {
    let start = bytes.len();
    items.for_each(|item| bytes.extend_from_slice(bytemuck::bytes_of(&item)));
    let count = (bytes.len() - start) / size_of::<T>();
    Span { bytes: start as u64..bytes.len() as u64, count: count as u32 }
}

#[cfg(test)]
mod tests;
