//! Sorts a frame into draw calls, and its instances into one buffer.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::sight::Sight;
use crate::{Frame, Gpu, GpuAtlas, GpuMesh, Quad};

/// Among more instances than this, every face is likely to be seen.
const MOST_JUDGED: usize = 128;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct MeshInstance {
    rows: [[f32; 4]; 3],
    tint: [u8; 4],
    lit_and_flash: [f32; 2],
}

/// Some instances that lie together in the buffer.
#[derive(Clone, Default)]
pub struct Span {
    pub bytes: Range<u64>,
    pub count: u32,
}

pub struct MeshBatch {
    pub mesh: GpuMesh,
    pub span: Span,
    /// The opaque indices that may face the eye.
    pub facing: Range<u32>,
    /// How far its first instance is along the camera's view.
    depth: f32,
    pub is_faded: bool,
    pub casts_shadow: bool,
}

#[derive(Default)]
pub struct Batches {
    pub meshes: Vec<MeshBatch>,
    /// Those that are not faded. In this order, what is hidden is not shaded.
    pub nearest_first: Vec<usize>,
    pub cubes: Span,
    pub lines: Span,
    pub sprites: Vec<(GpuAtlas, Span)>,
    pub overlay: Vec<(GpuAtlas, Span)>,
    bytes: Vec<u8>,
    order: Vec<usize>,
    buffer: Option<wgpu::Buffer>,
}

fn push<T: Pod>(bytes: &mut Vec<u8>, items: impl IntoIterator<Item = T>) -> Span {
    let start = bytes.len();
    items.into_iter().for_each(|item| bytes.extend_from_slice(bytemuck::bytes_of(&item)));
    Span { bytes: start as u64..bytes.len() as u64, count: ((bytes.len() - start) / size_of::<T>()) as u32 }
}

fn push_quads(
    bytes: &mut Vec<u8>,
    order: &[usize],
    quads: &[(GpuAtlas, Quad)],
    batches: &mut Vec<(GpuAtlas, Span)>,
) {
    batches.clear();
    for run in order.chunk_by(|&a, &b| quads[a].0.0.serial == quads[b].0.0.serial) {
        let atlas = &quads[run[0]].0;
        let scaled = run.iter().map(|&index| Quad {
            source: quads[index].1.source.map(|pixels| pixels * atlas.0.scale),
            ..quads[index].1
        });
        batches.push((atlas.clone(), push(bytes, scaled)));
    }
}

impl Batches {
    /// Batches `frame`, and returns the buffer that the spans are in.
    pub fn fill(&mut self, frame: &Frame, gpu: &Gpu) -> wgpu::Buffer {
        let Self { bytes, order, .. } = self;
        bytes.clear();
        let restart = |order: &mut Vec<usize>, length: usize| drop(order.splice(.., 0..length));
        let key = |&index: &usize| {
            (
                frame.meshes[index].0.0.serial,
                frame.meshes[index].1.tint[3] < 255,
                frame.meshes[index].1.shadow,
            )
        };
        let sight = Sight::new(&frame.camera);
        restart(order, frame.meshes.len());
        // A shadow may fall into the picture from outside it.
        order.retain(|&index| {
            let (mesh, instance) = &frame.meshes[index];
            instance.shadow || sight.reaches(&instance.transform, mesh.0.bounds)
        });
        order.sort_unstable_by_key(|index| (key(index), *index));
        self.meshes.clear();
        for run in order.chunk_by(|a, b| key(a) == key(b)) {
            let instances = run.iter().map(|&index| frame.meshes[index].1).map(|instance| MeshInstance {
                rows: [0, 1, 2].map(|row| instance.transform.row(row).to_array()),
                tint: instance.tint,
                lit_and_flash: [instance.lit, instance.flash],
            });
            let (_, is_faded, casts_shadow) = key(&run[0]);
            let mesh = frame.meshes[run[0]].0.clone();
            let facing = if run.len() > MOST_JUDGED {
                0..mesh.0.starts[6]
            } else {
                let faces =
                    run.iter().map(|&index| sight.faces(&frame.meshes[index].1.transform, mesh.0.bounds));
                let seen =
                    faces.fold([false; 6], |seen, own| std::array::from_fn(|face| seen[face] || own[face]));
                let [first, last] = [seen.iter().position(|&is| is), seen.iter().rposition(|&is| is)];
                mesh.0.starts[first.unwrap_or(0)]..mesh.0.starts[last.map_or(6, |last| last + 1)]
            };
            self.meshes.push(MeshBatch {
                depth: sight.depth(&frame.meshes[run[0]].1.transform, mesh.0.bounds),
                mesh,
                facing,
                span: push(bytes, instances),
                is_faded,
                casts_shadow,
            });
        }
        self.nearest_first.clear();
        self.nearest_first.extend((0..self.meshes.len()).filter(|&index| !self.meshes[index].is_faded));
        self.nearest_first
            .sort_unstable_by(|&a, &b| self.meshes[a].depth.total_cmp(&self.meshes[b].depth).then(a.cmp(&b)));
        self.cubes = push(bytes, frame.cubes.iter().copied());
        self.lines = push(bytes, frame.lines.iter().flatten().copied());
        restart(order, frame.sprites.len());
        order.sort_unstable_by_key(|&index| {
            (frame.sprites[index].1.additive == 0.0, frame.sprites[index].0.0.serial, index)
        });
        push_quads(bytes, order, &frame.sprites, &mut self.sprites);
        restart(order, frame.overlay.len());
        push_quads(bytes, order, &frame.overlay, &mut self.overlay);

        let buffer =
            self.buffer.take().filter(|buffer| buffer.size() >= bytes.len() as u64).unwrap_or_else(|| {
                let size = bytes.len().max(1 << 16).next_power_of_two() as u64;
                gpu.buffer(size, wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST)
            });
        gpu.queue.write_buffer(&buffer, 0, bytes);
        self.buffer.insert(buffer).clone()
    }
}
