//! Sorts a frame into draw calls, and its instances into the bytes of one buffer. It needs no GPU.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::backdrop::Plan;
use crate::culling::Frustum;
use crate::frame::{Frame, Instance, Quad};
use crate::globals::sun_camera;
use crate::haze::Haze;
use crate::lighting::PointLight;
use crate::mesh_layout::{Kind, MeshLayout};
use crate::resources::{GpuAtlas, GpuMesh};

/// Among more instances than this, every face is likely to be seen.
const MAX_FACE_CULLED_INSTANCES: usize = 128;
/// At the low quality, up to so many instances of a large mesh are each drawn only as far as they are seen.
const MAX_CHUNK_CULLED_INSTANCES: usize = 12;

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
    pub glow: f32,
}

impl MeshInstance {
    fn new(&Instance { transform, tint, lit, flash, glow, .. }: &Instance) -> Self {
        let [row_x, row_y, row_z] = [0, 1, 2].map(|row| transform.row(row).to_array());
        Self { row_x, row_y, row_z, tint, lit, flash, glow }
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
    pub opaque: Vec<Range<u32>>,
    pub blended: Vec<Range<u32>>,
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
    is_seen: bool,
}

/// What decides which things are in a layer.
struct Culling {
    camera: Frustum,
    /// None at the low quality, which has no shadows.
    sun: Option<Frustum>,
    /// The layer has what reaches above the start, and not above the end.
    heights: Range<f32>,
}

impl Culling {
    fn is_low(&self) -> bool {
        self.sun.is_none()
    }

    fn holds(&self, top: f32) -> bool {
        self.heights.start < top && top <= self.heights.end
    }

    /// None if the instance is not drawn at all.
    fn key(&self, (mesh, instance): &(impl MeshHandle, Instance)) -> Option<BatchKey> {
        let bounds = mesh.layout().bounds;
        let is_in = |frustum: &Frustum| frustum.intersects(&instance.transform, bounds);
        let is_faded = instance.tint[3] < 255;
        // A shadow may fall into the picture from outside it.
        let casts_shadow = instance.shadow && !is_faded && self.sun.as_ref().is_some_and(is_in);
        let is_seen = is_in(&self.camera);
        let is_drawn = (is_seen || casts_shadow) && self.holds(bounds.heights(&instance.transform).end);
        is_drawn.then_some(BatchKey { mesh: mesh.serial(), is_faded, casts_shadow, is_seen })
    }
}

/// The batches of things that are drawn together.
#[derive(Default)]
pub struct Layer {
    pub meshes: Vec<MeshBatch>,
    pub cubes: Span,
    pub pools: Span,
    pub lines: Span,
    pub sprites: Vec<QuadBatch>,
    /// The sprites that are drawn with the bloom.
    pub haze: Vec<QuadBatch>,
    pub overlay: Vec<QuadBatch>,
    /// Indices into `meshes`.
    by_depth: Vec<usize>,
    /// Room for sorting the frame's meshes, and its quads.
    keys: Vec<(BatchKey, usize)>,
    order: Vec<usize>,
}

/// One is kept from frame to frame, so that its lists are allocated once.
#[derive(Default)]
pub struct Batches {
    /// It is filled only when it is to be drawn.
    pub backdrop: Layer,
    /// All that is not in the backdrop.
    pub front: Layer,
    /// What the spans are in.
    pub bytes: Vec<u8>,
}

impl Batches {
    pub fn fill(&mut self, frame: &Frame, has_shadows: bool, plan: Plan, haze: Option<&Haze>) {
        let Self { backdrop, front, bytes } = self;
        let culling = |heights: Range<f32>| Culling {
            camera: Frustum::new(&frame.camera),
            sun: has_shadows.then(|| Frustum::new(&sun_camera(&frame.lighting))),
            heights,
        };
        bytes.clear();
        if let Plan::Draw(top) = plan {
            backdrop.fill(frame, &culling(f32::NEG_INFINITY..top), None, bytes);
        }
        let bottom = match plan {
            Plan::None => f32::NEG_INFINITY,
            Plan::Draw(top) | Plan::Reuse(top) => top,
        };
        front.fill(frame, &culling(bottom..f32::INFINITY), haze, bytes);
        front.lines = push(bytes, frame.lines.iter().flatten().copied());
        front.pools = Span::default();
        front.fill_overlay(&frame.overlay, bytes);
    }

    pub fn add_pools(&mut self, lights: &[PointLight]) {
        self.front.pools = push(&mut self.bytes, lights.iter().copied());
    }
}

impl Layer {
    /// The mesh batches in the order in which what is hidden is not shaded.
    pub fn nearest_first(&self) -> impl Iterator<Item = &MeshBatch> {
        self.by_depth.iter().map(|&index| &self.meshes[index])
    }

    fn fill(&mut self, frame: &Frame, culling: &Culling, haze: Option<&Haze>, bytes: &mut Vec<u8>) {
        self.fill_meshes(&frame.meshes, culling, bytes);
        self.cubes = push(bytes, frame.cubes.iter().filter(|cube| culling.holds(cube.position.y)).copied());
        self.fill_sprites(&frame.sprites, culling, haze, bytes);
    }

    fn fill_meshes(
        &mut self,
        meshes: &[(impl MeshHandle, Instance)],
        culling: &Culling,
        bytes: &mut Vec<u8>,
    ) {
        self.keys.clear();
        for (index, shown) in meshes.iter().enumerate() {
            if let Some(key) = culling.key(shown) {
                self.keys.push((key, index));
            }
        }
        self.keys.sort_unstable();

        self.meshes.clear();
        for run in self.keys.chunk_by(|(a, _), (b, _)| a == b) {
            let (mesh, _) = &meshes[run[0].1];
            let is_large = mesh.layout().chunks.len() > 1;
            if culling.is_low() && is_large && run.len() <= MAX_CHUNK_CULLED_INSTANCES {
                self.meshes.extend(run.chunks(1).map(|one| MeshBatch::new(meshes, one, culling, bytes)));
            } else {
                self.meshes.push(MeshBatch::new(meshes, run, culling, bytes));
            }
        }

        self.by_depth.clear();
        self.by_depth.extend(0..self.meshes.len());
        let depth = |index: usize| self.meshes[index].depth;
        self.by_depth.sort_unstable_by(|&a, &b| depth(a).total_cmp(&depth(b)).then(a.cmp(&b)));
    }

    fn fill_sprites(
        &mut self,
        sprites: &[(impl AtlasHandle, Quad)],
        culling: &Culling,
        haze: Option<&Haze>,
        bytes: &mut Vec<u8>,
    ) {
        self.order.clear();
        self.order.extend((0..sprites.len()).filter(|&index| culling.holds(sprites[index].1.middle().y)));
        let is_haze = |index: &mut usize| haze.is_some_and(|haze| haze.takes(&sprites[*index].1));
        let mut hazy: Vec<_> = self.order.extract_if(.., is_haze).collect();
        hazy.sort_by_key(|&index| sprites[index].0.serial());
        batch_quads(sprites, &hazy, bytes, &mut self.haze);
        self.order.sort_unstable_by_key(|&index| {
            let (atlas, quad) = &sprites[index];
            let covers = quad.additive == 0.0;
            (covers, atlas.serial(), index)
        });
        batch_quads(sprites, &self.order, bytes, &mut self.sprites);
    }

    fn fill_overlay(&mut self, overlay: &[(impl AtlasHandle, Quad)], bytes: &mut Vec<u8>) {
        self.order.clear();
        self.order.extend(0..overlay.len());
        batch_quads(overlay, &self.order, bytes, &mut self.overlay);
    }
}

impl MeshBatch {
    /// `run` has instances of `meshes` with one key, by their places there.
    fn new(
        meshes: &[(impl MeshHandle, Instance)],
        run: &[(BatchKey, usize)],
        culling: &Culling,
        bytes: &mut Vec<u8>,
    ) -> Self {
        let (key, first) = run[0];
        let (mesh, first_instance) = &meshes[first];
        let layout = mesh.layout();
        let instances = run.iter().map(|&(_, index)| &meshes[index].1);
        let mut batch = Self {
            first,
            span: push(bytes, instances.clone().map(MeshInstance::new)),
            shadow: if key.casts_shadow { layout.opaque() } else { 0..0 },
            opaque: Vec::new(),
            blended: Vec::new(),
            depth: culling.camera.depth(&first_instance.transform, layout.bounds),
        };
        if key.is_faded {
            batch.blended.push(layout.all());
        } else if culling.is_low() && run.len() == 1 && layout.chunks.len() > 1 {
            let seen = |kind| culling.camera.seen_ranges(&first_instance.transform, &layout.chunks, kind);
            batch.opaque = seen(Kind::Opaque);
            if !layout.glass().is_empty() {
                batch.blended = seen(Kind::Glass);
            }
        } else if key.is_seen {
            batch.opaque.push(facing_the_eye(layout, instances, &culling.camera));
            batch.blended.push(layout.glass());
        }
        batch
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
