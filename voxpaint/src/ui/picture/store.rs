//! The meshes of a document on the GPU.

use std::collections::{BTreeMap, BTreeSet};

use glam::Mat4;
use voxcade_render::{Frame, GpuMesh, GpuPalette, Instance, Renderer};
use voxcade_voxel::{CellMap, Mesher, Node, Palette, Placement, Swatch};

use super::matrix;
use crate::meshes::BlockMeshes;
use crate::{Document, Editor};

pub struct Store {
    /// Goes up whenever a mesh or a colour changes.
    pub revision: u64,
    mesher: Mesher,
    palette: (Palette, GpuPalette),
    highlight: (Palette, GpuPalette),
    /// By cel, and in the slice view also by instance, since each is cut at another height.
    cels: BTreeMap<(usize, Option<usize>), BlockMeshes<GpuMesh>>,
    selection: BlockMeshes<GpuMesh>,
}

fn add(frame: &mut Frame, meshes: &BlockMeshes<GpuMesh>, instance: Instance) {
    let placed =
        |corner| Instance { transform: instance.transform * matrix(Placement::at(corner)), ..instance };
    frame.meshes.extend(meshes.meshes().map(|(corner, mesh)| (mesh.clone(), placed(corner))));
}

impl Store {
    pub fn new(renderer: &Renderer) -> Self {
        let [palette, highlight] = [Palette::default(), Palette([Swatch::matt([90, 235, 255]); 256])]
            .map(|palette| (palette, renderer.palette(&palette)));
        Self {
            revision: 0,
            mesher: Mesher::default(),
            palette,
            highlight,
            cels: BTreeMap::new(),
            selection: BlockMeshes::default(),
        }
    }

    /// Catches up with the palette, and drops the meshes of cels that nothing shows any more.
    pub fn begin(&mut self, renderer: &Renderer, document: &Document) {
        let palette = document.scene.palette();
        if palette != self.palette.0 {
            // Only glass and glow change the faces themselves.
            let class =
                |palette: &Palette| palette.0.map(|swatch| (swatch.is_glass(), swatch.takes_occlusion()));
            if class(&palette) != class(&self.palette.0) {
                self.cels.clear();
            }
            renderer.update_palette(&self.palette.1, &palette);
            (self.palette.0, self.revision) = (palette, self.revision + 1);
        }
        let shown = document.scene.root.descendants().flat_map(Node::shape_keys).map(|key| key.model);
        let wanted: BTreeSet<usize> =
            shown.flat_map(|cel| [cel].into_iter().chain(document.cels[cel].copy_of)).collect();
        self.cels.retain(|(cel, _), _| wanted.contains(cel));
    }

    /// Adds every visible part at one frame, and returns how many voxels that is.
    pub fn add_frame(
        &mut self,
        renderer: &Renderer,
        editor: &Editor,
        number: u32,
        instance: Instance,
        frame: &mut Frame,
    ) -> usize {
        let (mut voxels, (palette, uploaded)) = (0, &self.palette);
        for (index, shown) in editor.document.shown(number).into_iter().enumerate() {
            let (cel, slot) = (&editor.document.cels[shown.cel], editor.slice.map(|_| index));
            let akin = || {
                [(shown.cel, None), (cel.copy_of.unwrap_or(shown.cel), slot)]
                    .iter()
                    .find_map(|key| self.cels.get(key))
                    .cloned()
                    .unwrap_or_default()
            };
            let start = (!self.cels.contains_key(&(shown.cel, slot))).then(akin);
            let meshes = self.cels.entry((shown.cel, slot)).or_insert_with(|| start.unwrap_or_default());
            let clip = editor.visible_cells().map(|visible| shown.placement.inverse().bounds(visible));
            self.revision += meshes.update(&cel.cells, clip, palette, &mut self.mesher, |triangles| {
                renderer.mesh(triangles, palette, uploaded)
            }) as u64;
            add(
                frame,
                meshes,
                Instance { transform: instance.transform * matrix(shown.placement), ..instance },
            );
            voxels += meshes.voxel_count();
        }
        voxels
    }

    pub fn add_selection(
        &mut self,
        renderer: &Renderer,
        selection: &CellMap,
        transform: Mat4,
        frame: &mut Frame,
    ) {
        let (palette, uploaded) = &self.highlight;
        self.revision += self.selection.update(selection, None, palette, &mut self.mesher, |triangles| {
            renderer.mesh(triangles, palette, uploaded)
        }) as u64;
        add(
            frame,
            &self.selection,
            Instance { tint: [255, 255, 255, 105], lit: 0.3, ..Instance::at(transform) },
        );
    }
}
