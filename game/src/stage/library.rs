//! Meshes, atlases and fonts, each uploaded when it is first shown.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use glam::{Mat4, Vec3};
use voxcade_defs::{EntityId, Kind, Name};
use voxcade_pack::{Font, MeshMode};
use voxcade_render::{GpuAtlas, GpuMesh, GpuPalette, Renderer};
use voxcade_sim::{Content, ModelInfo, ModelView, VoxelCollider};
use voxcade_voxel::{Grid, Mesher};

/// The meshes of one frame of a model, each with the way from its cells to the model's origin.
type Pieces = Rc<[(GpuMesh, Mat4)]>;

#[derive(Default)]
pub struct Library {
    /// What `frames` and `damaged` are of.
    content: Arc<Content>,
    mesher: Mesher,
    palettes: HashMap<String, GpuPalette>,
    /// By the names of the shape and the palette.
    shapes: HashMap<(String, String), Option<GpuMesh>>,
    frames: HashMap<(u64, u32), Pieces>,
    /// Only damaged instances have meshes of their own.
    damaged: HashMap<EntityId, Damaged>,
    /// These two go by the content hash of their pack, because menus may borrow another game's font.
    pages: HashMap<([u8; 32], u32), Option<GpuAtlas>>,
    fonts: HashMap<([u8; 32], u64), Option<Rc<Font>>>,
}

#[derive(Default)]
struct Damaged {
    /// The hashes of the model's name and of the damage.
    key: [u64; 2],
    frames: HashMap<u32, Pieces>,
    is_used: bool,
}

impl Library {
    pub fn pieces(&mut self, renderer: &Renderer, info: &ModelInfo, view: &ModelView) -> Pieces {
        let (name, frame) = (view.renderer.mesh.hash(), view.renderer.frame.min(info.model.frames - 1));
        if view.carved.is_empty() {
            let pieces =
                self.frames.get(&(name, frame)).cloned().unwrap_or_else(|| self.whole(renderer, info, frame));
            return self.frames.entry((name, frame)).or_insert(pieces).clone();
        }
        let key = [name, view.carved.hash()];
        let mut own = self.damaged.remove(&view.id).filter(|own| own.key == key).unwrap_or_default();
        let remesh = || {
            let body = info.collider();
            let mesh =
                self.mesh(renderer, info, &VoxelCollider::without(info.voxels_at(frame), &view.carved));
            mesh.map(|mesh| (mesh, Mat4::from_translation(body.corner))).into_iter().collect()
        };
        let pieces = own.frames.entry(frame).or_insert_with(remesh).clone();
        self.damaged.insert(view.id, Damaged { key, is_used: true, ..own });
        pieces
    }

    /// Frees the meshes of damaged instances that the last frame did not show, and all that `content` lacks.
    pub fn begin_frame(&mut self, content: &Arc<Content>) {
        self.damaged.retain(|_, own| std::mem::take(&mut own.is_used));
        if !Arc::ptr_eq(content, &self.content) {
            // Shapes and palettes are named after their bytes, so those that stay are still right.
            let has = |kind: Kind, name: &str| content.holder(kind, name).is_some();
            self.shapes.retain(|(shape, palette), _| has(Kind::Shape, shape) && has(Kind::Palette, palette));
            self.palettes.retain(|name, _| has(Kind::Palette, name));
            (self.frames, self.damaged, self.pages, self.fonts) = Default::default();
            self.content = content.clone();
        }
    }

    fn palette(&mut self, renderer: &Renderer, info: &ModelInfo) -> GpuPalette {
        self.palettes
            .entry(info.model.palette.clone())
            .or_insert_with(|| renderer.palette(&info.palette))
            .clone()
    }

    fn mesh(&mut self, renderer: &Renderer, info: &ModelInfo, grid: &Grid) -> Option<GpuMesh> {
        self.mesher.load_grid(grid, &info.palette);
        renderer.mesh(
            &self.mesher.mesh(MeshMode::Greedy, true).view().triangles(),
            &info.palette,
            &self.palette(renderer, info),
        )
    }

    fn whole(&mut self, renderer: &Renderer, info: &ModelInfo, frame: u32) -> Pieces {
        let piece = |(_, name, placement): (usize, &str, voxcade_pack::Placement)| {
            let (key, shape) = ((name.to_owned(), info.model.palette.clone()), info.pack.shape(name).ok()?);
            let mesh = self.shapes.get(&key).cloned().unwrap_or_else(|| match shape.mesh.mode {
                // The renderer takes its colours from the palette, not from a texture.
                MeshMode::Textured => self.mesh(renderer, info, &Grid::from_runs(shape.size, shape.runs)),
                _ => renderer.mesh(&shape.mesh.triangles(), &info.palette, &self.palette(renderer, info)),
            });
            let to_origin = Mat4::from_translation(-Vec3::from(info.model.origin))
                * Mat4::from_cols_array_2d(&placement.columns());
            Some((self.shapes.entry(key).or_insert(mesh).clone()?, to_origin))
        };
        info.model.shapes_at(frame).filter_map(piece).collect()
    }

    pub fn page(
        &mut self,
        renderer: &Renderer,
        content: &Content,
        pack: usize,
        page: u32,
    ) -> Option<GpuAtlas> {
        let pack = &content.packs()[pack];
        let upload = || pack.page(page).ok().map(|page| renderer.atlas(page.size, page.pixels));
        self.pages.entry((pack.content_hash(), page)).or_insert_with(upload).clone()
    }

    /// A font, and which pack has its pages.
    pub fn font(&mut self, content: &Content, name: &Name) -> Option<(usize, Rc<Font>)> {
        let index = content.holder(Kind::Font, name)?;
        let pack = &content.packs()[index];
        let font = self
            .fonts
            .entry((pack.content_hash(), name.hash()))
            .or_insert_with(|| pack.font(name).ok().map(Rc::new));
        Some((index, font.clone()?))
    }
}
