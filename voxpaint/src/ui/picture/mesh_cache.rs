//! The meshes of a document on the GPU.

use std::collections::BTreeMap;

use glam::Mat4;
use voxcade_render::{Frame, GpuMesh, GpuPalette, Instance, Renderer};
use voxcade_voxel::{Bounds, CellMap, Mesher, Palette, Placement, Swatch, Triangles};

use super::axes::matrix;
use crate::document::{Document, VisiblePart};
use crate::meshes::BlockMeshes;

const SELECTION_COLOR: [u8; 3] = [90, 235, 255];

struct UploadedPalette {
    colors: Palette,
    gpu: GpuPalette,
}

impl UploadedPalette {
    fn new(renderer: &Renderer, colors: Palette) -> Self {
        Self { gpu: renderer.palette(&colors), colors }
    }

    /// Brings meshes up to date, and returns how many were renewed.
    fn remesh(
        &self,
        meshes: &mut BlockMeshes<GpuMesh>,
        cells: &CellMap,
        clip: Option<Bounds>,
        mesher: &mut Mesher,
        renderer: &Renderer,
    ) -> u64 {
        let upload = |triangles: &Triangles| renderer.mesh(triangles, &self.colors, &self.gpu);
        meshes.update(cells, clip, &self.colors, mesher, upload) as u64
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct MeshKey {
    cel: usize,
    /// In the slice view each part that shows a cel cuts it at another height. This is its place among the
    /// visible parts.
    sliced_part: Option<usize>,
}

pub struct MeshCache {
    /// Goes up whenever a mesh or a colour changes.
    pub revision: u64,
    mesher: Mesher,
    palette: UploadedPalette,
    selection_palette: UploadedPalette,
    cels: BTreeMap<MeshKey, BlockMeshes<GpuMesh>>,
    selection: BlockMeshes<GpuMesh>,
}

fn add_meshes(frame: &mut Frame, meshes: &BlockMeshes<GpuMesh>, instance: Instance) {
    for (corner, mesh) in meshes.meshes() {
        let transform = instance.transform * matrix(Placement::at(corner));
        frame.meshes.push((mesh.clone(), Instance { transform, ..instance }));
    }
}

/// Only glass and glow change the faces themselves.
fn gives_same_faces(one: &Palette, other: &Palette) -> bool {
    let mut pairs = one.0.iter().zip(&other.0);
    pairs.all(|(a, b)| a.is_glass() == b.is_glass() && a.takes_occlusion() == b.takes_occlusion())
}

impl MeshCache {
    pub fn new(renderer: &Renderer) -> Self {
        Self {
            revision: 0,
            mesher: Mesher::default(),
            palette: UploadedPalette::new(renderer, Palette::default()),
            selection_palette: UploadedPalette::new(renderer, Palette([Swatch::matt(SELECTION_COLOR); 256])),
            cels: BTreeMap::new(),
            selection: BlockMeshes::default(),
        }
    }

    /// Catches up with the palette, and drops the meshes of cels that nothing shows any more.
    pub fn begin(&mut self, renderer: &Renderer, document: &Document) {
        let colors = document.scene.palette();
        if colors != self.palette.colors {
            if !gives_same_faces(&colors, &self.palette.colors) {
                self.cels.clear();
            }
            renderer.update_palette(&self.palette.gpu, &colors);
            self.palette.colors = colors;
            self.revision += 1;
        }
        let mut wanted = document.cels_in_use();
        let originals: Vec<_> = wanted.iter().filter_map(|&cel| document.cels[cel].copy_of).collect();
        wanted.extend(originals);
        self.cels.retain(|key, _| wanted.contains(&key.cel));
    }

    /// The meshes of the unsliced cel, or of the cel that it is a copy of, which need few changes.
    fn similar_meshes(&self, key: MeshKey, copy_of: Option<usize>) -> BlockMeshes<GpuMesh> {
        let unsliced = self.cels.get(&MeshKey { sliced_part: None, ..key });
        let original = copy_of.and_then(|cel| self.cels.get(&MeshKey { cel, ..key }));
        unsliced.or(original).cloned().unwrap_or_default()
    }

    /// Adds the cells of some parts that are in `visible`, and returns how many voxels that is.
    pub fn add_parts(
        &mut self,
        renderer: &Renderer,
        document: &Document,
        parts: Vec<VisiblePart>,
        visible: Option<Bounds>,
        instance: Instance,
        frame: &mut Frame,
    ) -> usize {
        let mut voxels = 0;
        for (index, part) in parts.into_iter().enumerate() {
            let cel = &document.cels[part.cel];
            let key = MeshKey { cel: part.cel, sliced_part: visible.is_some().then_some(index) };
            let mut meshes = self.cels.remove(&key).unwrap_or_else(|| self.similar_meshes(key, cel.copy_of));
            let clip = visible.map(|visible| part.placement.inverse().bounds(visible));
            self.revision += self.palette.remesh(&mut meshes, &cel.cells, clip, &mut self.mesher, renderer);
            let transform = instance.transform * Mat4::from(part.deformation) * matrix(part.placement);
            add_meshes(frame, &meshes, Instance { transform, ..instance });
            voxels += meshes.voxel_count();
            self.cels.insert(key, meshes);
        }
        voxels
    }

    pub fn add_selection(
        &mut self,
        renderer: &Renderer,
        selection: &CellMap,
        transform: Mat4,
        opacity: u8,
        frame: &mut Frame,
    ) {
        self.revision +=
            self.selection_palette.remesh(&mut self.selection, selection, None, &mut self.mesher, renderer);
        let instance = Instance { tint: [255, 255, 255, opacity], lit: 0.3, ..Instance::at(transform) };
        add_meshes(frame, &self.selection, instance);
    }
}
