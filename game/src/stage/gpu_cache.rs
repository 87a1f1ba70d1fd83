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

use super::lod::Lod;

/// One of the meshes of a model's frame.
pub struct Piece {
    pub mesh: GpuMesh,
    /// From the mesh's cells to the model's origin.
    pub to_origin: Mat4,
    /// The index of the part that a rig moves it with.
    pub part: usize,
}

pub struct PackFont {
    pub font: Rc<Font>,
    /// Which of the content's packs has its pages.
    pub pack: usize,
}

#[derive(Default)]
pub struct GpuCache {
    /// What `frames` and `damaged` are of.
    content: Arc<Content>,
    mesher: Mesher,
    palettes: HashMap<String, GpuPalette>,
    shapes: HashMap<ShapeKey, Option<GpuMesh>>,
    frames: HashMap<FrameKey, Rc<[Piece]>>,
    /// Only damaged instances have meshes of their own.
    damaged: HashMap<EntityId, Damaged>,
    pages: HashMap<PageKey, Option<GpuAtlas>>,
    fonts: HashMap<FontKey, Option<Rc<Font>>>,
}

#[derive(PartialEq, Eq, Hash)]
struct ShapeKey {
    shape: String,
    palette: String,
    lod: Lod,
}

#[derive(PartialEq, Eq, Hash)]
struct FrameKey {
    model_hash: u64,
    frame: u32,
    lod: Lod,
}

/// Pages and fonts go by the content hash of their pack, because menus may borrow another game's font.
#[derive(PartialEq, Eq, Hash)]
struct PageKey {
    pack_hash: [u8; 32],
    page: u32,
}

#[derive(PartialEq, Eq, Hash)]
struct FontKey {
    pack_hash: [u8; 32],
    name_hash: u64,
}

struct Damaged {
    model_hash: u64,
    damage_hash: u64,
    frames: HashMap<u32, Rc<[Piece]>>,
    was_shown: bool,
}

impl GpuCache {
    /// Frees the meshes of damaged instances that the last frame did not show, and all that `content` lacks.
    pub fn begin_frame(&mut self, content: &Arc<Content>) {
        self.damaged.retain(|_, damaged| damaged.was_shown);
        for damaged in self.damaged.values_mut() {
            damaged.was_shown = false;
        }
        if !Arc::ptr_eq(content, &self.content) {
            self.switch_to(content);
        }
    }

    fn switch_to(&mut self, content: &Arc<Content>) {
        // Shapes and palettes are named after their bytes, so those that stay are still right.
        let has = |kind: Kind, name: &str| content.holder(kind, name).is_some();
        self.shapes.retain(|key, _| has(Kind::Shape, &key.shape) && has(Kind::Palette, &key.palette));
        self.palettes.retain(|name, _| has(Kind::Palette, name));
        self.frames.clear();
        self.damaged.clear();
        self.pages.clear();
        self.fonts.clear();
        self.content = content.clone();
    }

    /// A damaged model always has its full detail.
    pub fn pieces(
        &mut self,
        renderer: &Renderer,
        info: &ModelInfo,
        model: &ModelView,
        lod: Lod,
    ) -> Rc<[Piece]> {
        let frame = model.renderer.frame.min(info.model.frames - 1);
        if !model.carved.is_empty() {
            return self.damaged_pieces(renderer, info, model, frame);
        }
        let key = FrameKey { model_hash: model.renderer.mesh.hash(), frame, lod };
        if let Some(pieces) = self.frames.get(&key) {
            return pieces.clone();
        }
        let pieces = self.part_pieces(renderer, info, frame, &[], lod);
        self.frames.insert(key, pieces.clone());
        pieces
    }

    /// A piece for each part. Those that have lost no cell share their meshes.
    fn part_pieces(
        &mut self,
        renderer: &Renderer,
        info: &ModelInfo,
        frame: u32,
        carved: &[u32],
        lod: Lod,
    ) -> Rc<[Piece]> {
        let from_origin = Mat4::from_translation(-Vec3::from(info.model.origin));
        let mut pieces = Vec::new();
        for (part, name, placement) in info.model.shapes_at(frame) {
            let damaged = match info.pack.shape(name) {
                Ok(shape) if !carved.is_empty() => info.collider().damaged_shape(&shape, placement, carved),
                _ => None,
            };
            let mesh = match damaged {
                Some(grid) => self.mesh_grid(renderer, info, &grid, Lod::Full),
                None => self.shape(renderer, info, name, lod),
            };
            if let Some(mesh) = mesh {
                let to_origin = from_origin * Mat4::from_cols_array_2d(&placement.columns());
                pieces.push(Piece { mesh, to_origin, part });
            }
        }
        pieces.into()
    }

    fn damaged_pieces(
        &mut self,
        renderer: &Renderer,
        info: &ModelInfo,
        model: &ModelView,
        frame: u32,
    ) -> Rc<[Piece]> {
        let model_hash = model.renderer.mesh.hash();
        let damage_hash = model.carved.hash();
        let mut frames = match self.damaged.remove(&model.id) {
            Some(old) if old.model_hash == model_hash && old.damage_hash == damage_hash => old.frames,
            _ => HashMap::new(),
        };
        let remesh = || {
            if info.has_rig() {
                return self.part_pieces(renderer, info, frame, &model.carved, Lod::Full);
            }
            let to_origin = Mat4::from_translation(info.collider().corner);
            let grid = VoxelCollider::without(info.voxels_at(frame), &model.carved);
            match self.mesh_grid(renderer, info, &grid, Lod::Full) {
                Some(mesh) => Rc::from([Piece { mesh, to_origin, part: 0 }]),
                None => Rc::default(),
            }
        };
        let pieces = frames.entry(frame).or_insert_with(remesh).clone();
        self.damaged.insert(model.id, Damaged { model_hash, damage_hash, frames, was_shown: true });
        pieces
    }

    fn shape(&mut self, renderer: &Renderer, info: &ModelInfo, name: &str, lod: Lod) -> Option<GpuMesh> {
        let shape = info.pack.shape(name).ok()?;
        let key = ShapeKey { shape: name.to_owned(), palette: info.model.palette.clone(), lod };
        if let Some(mesh) = self.shapes.get(&key) {
            return mesh.clone();
        }
        // The renderer takes its colours from the palette, not from a texture.
        let mesh = if lod == Lod::Full && shape.mesh.mode != MeshMode::Textured {
            renderer.mesh(&shape.mesh.triangles(), &info.palette, &self.palette(renderer, info))
        } else {
            self.mesh_grid(renderer, info, &Grid::from_runs(shape.size, shape.runs), lod)
        };
        self.shapes.insert(key, mesh.clone());
        mesh
    }

    fn mesh_grid(&mut self, renderer: &Renderer, info: &ModelInfo, grid: &Grid, lod: Lod) -> Option<GpuMesh> {
        let triangles = lod.mesh(&mut self.mesher, grid, &info.palette);
        renderer.mesh(&triangles, &info.palette, &self.palette(renderer, info))
    }

    fn palette(&mut self, renderer: &Renderer, info: &ModelInfo) -> GpuPalette {
        let upload = || renderer.palette(&info.palette);
        self.palettes.entry(info.model.palette.clone()).or_insert_with(upload).clone()
    }

    pub fn page(
        &mut self,
        renderer: &Renderer,
        content: &Content,
        pack: usize,
        page: u32,
    ) -> Option<GpuAtlas> {
        let pack = &content.packs()[pack];
        let key = PageKey { pack_hash: pack.content_hash(), page };
        let upload = || pack.page(page).ok().map(|page| renderer.atlas(page.size, page.pixels));
        self.pages.entry(key).or_insert_with(upload).clone()
    }

    pub fn font(&mut self, content: &Content, name: &Name) -> Option<PackFont> {
        let holder = content.holder(Kind::Font, name)?;
        let pack = &content.packs()[holder];
        let key = FontKey { pack_hash: pack.content_hash(), name_hash: name.hash() };
        let read = || pack.font(name).ok().map(Rc::new);
        let font = self.fonts.entry(key).or_insert_with(read).clone()?;
        Some(PackFont { font, pack: holder })
    }
}
