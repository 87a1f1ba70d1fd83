//! What the writers of models take and give.

use std::path::PathBuf;

use glam::Vec3;
use voxcade_pack::{MeshMode, MeshView, Model, Pack, Palette};
use voxcade_voxel::{Grid, Mesh, Mesher};

use crate::collider::ColliderError;
use crate::manifest::Collider;
use crate::meshing::{self, BakeError};
#[cfg(feature = "all-formats")]
use crate::picture::Animation;
use crate::picture::{RenderError, View};
use crate::takes::{Playback, PlaybackError};

/// The files that an export makes, each with its bytes.
pub type Files = Vec<(PathBuf, Vec<u8>)>;

/// Why something cannot be exported. Whoever reports it names the input.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum ExportError {
    #[error(transparent)]
    Pack(#[from] voxcade_pack::Error),
    #[error(transparent)]
    Bake(#[from] BakeError),
    #[error(transparent)]
    Render(#[from] RenderError),
    #[error(transparent)]
    Collider(#[from] ColliderError),
    #[error(transparent)]
    Playback(#[from] PlaybackError),
    #[error("the model's meshes cannot be compressed: {0}")]
    Compression(String),
    #[error("a model cannot be exported as {0}")]
    NoWriter(&'static str),
    #[error(
        "the model's meshes are past the limit of 2 GiB for a GLB file; simplify it, or export it in parts"
    )]
    GlbTooLarge,
    #[error("the model's clips need more than the limit of {limit} keys in a GLB file; choose fewer clips")]
    TooManyKeys { limit: usize },
    #[error(
        "the model's clips need more than the limit of {limit} channels in a GLB file; choose fewer clips"
    )]
    TooManyChannels { limit: usize },
    #[error(
        "the model has more than the limit of {limit} triangles for this OBJ file; simplify it, or export it in parts"
    )]
    ObjTooLarge { limit: usize },
    #[error("the frames of the part `{0}` together span more than the 256 cells of a .vox model")]
    PartTooWide(String),
    #[error("the frames of `{name}` are past the limit of {limit} pixels for one picture")]
    SpriteTooLarge { name: String, limit: usize },
    #[error(
        "{rows} rows of {size} pixels are past the limit of {limit} for a sheet's side; \
         choose a smaller size, or fewer clips or directions"
    )]
    SheetTooHigh { rows: u32, size: u32, limit: u32 },
    #[error(
        "the poses are too large for voxel frames, which may have {voxels} voxels in boxes of {cells} cells, \
         within {distance} of zero; choose fewer clips, or fewer frames a second"
    )]
    FramesTooLarge { voxels: u64, cells: u64, distance: i32 },
    #[error("the sound `{0}` is stored as notes that have a mistake")]
    WrongNotes(String),
    #[error("the pack does not keep the sound `{name}` as .{wanted}; export it to a .{held}")]
    OtherSoundFormat { name: String, wanted: &'static str, held: &'static str },
}

/// A model of a pack, and how to write it.
pub struct BakedModel<'a> {
    /// It holds the model's shapes.
    pub pack: &'a Pack,
    /// What to write.
    pub model: &'a Model,
    /// The model's own.
    pub palette: &'a Palette,
    /// By default, the one that each shape was baked in.
    pub mesh_mode: Option<MeshMode>,
    /// Whether ambient occlusion is baked into the colours.
    pub occlusion: bool,
    /// How a picture sees it.
    pub view: View,
    /// The clips to write, or the moment that a picture shows.
    pub playback: &'a Playback,
    /// Makes an animation go once round the model, in this many frames.
    pub turntable: Option<u32>,
    /// How a GLB or an OBJ holds it.
    pub style: MeshStyle,
}

/// The choices that only files of meshes have.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MeshStyle {
    /// Whether colours come from a texture of the palette.
    pub palette_texture: bool,
    /// Whether a GLB is quantised and compressed.
    pub compress: bool,
    /// A collision shape to write.
    pub collider: Option<Collider>,
    /// Whether that takes the place of the meshes. An OBJ has no other way to hold one.
    pub is_collider_alone: bool,
}

/// The point of a model that is (0, 0, 0) in a file of meshes.
pub(super) fn zero_of(model: &Model) -> Vec3 {
    if model.anchored { model.origin.into() } else { Vec3::ZERO }
}

/// Units a voxel in such a file.
pub(super) fn scale_of(model: &Model) -> f32 {
    model.scale.unwrap_or(1.0)
}

pub enum Surface<'a> {
    Baked(MeshView<'a>),
    Remeshed(Mesh),
}

impl Surface<'_> {
    pub fn view(&self) -> MeshView<'_> {
        match self {
            Self::Baked(view) => *view,
            Self::Remeshed(mesh) => mesh.view(),
        }
    }
}

impl<'a> BakedModel<'a> {
    #[cfg(feature = "all-formats")]
    pub(super) fn animation(&self, view: &View) -> Result<Animation, RenderError> {
        match self.turntable {
            Some(frames) => Animation::turntable(self.pack, self.model, self.playback, view, frames.max(1)),
            None => Animation::of_clips(self.pack, self.model, self.playback, view),
        }
    }

    /// A shape's baked mesh if that is what is asked for, else a new one from its voxels.
    pub(super) fn surface(&self, name: &str) -> Result<Surface<'a>, ExportError> {
        let shape = self.pack.shape(name)?;
        let mode = self.mesh_mode.unwrap_or(shape.mesh.mode);
        if mode == shape.mesh.mode && self.occlusion == shape.mesh.occlusion {
            return Ok(Surface::Baked(shape.mesh));
        }
        let mut mesher = Mesher::default();
        mesher.load_grid(&Grid::from_runs(shape.size, shape.runs), self.palette);
        self.remesh(&mut mesher, mode)
    }

    pub(super) fn remesh(&self, mesher: &mut Mesher, mode: MeshMode) -> Result<Surface<'a>, ExportError> {
        meshing::check_before(mesher, mode, self.occlusion)?;
        Ok(Surface::Remeshed(mesher.mesh(mode, self.occlusion)))
    }
}
