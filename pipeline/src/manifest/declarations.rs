//! The keys of a manifest.

use voxcade_defs::{Choice, Color, Name, Record};
use voxcade_pack::MeshMode;

use super::lighting::LightingPreset;
use super::model_keys::{Collider, Front, Lods, ModelOrigin};
use super::voxelize::Voxelize;

/// `voxbake.json`, at the top of the source folder. Without it, everything goes into one pack.
#[derive(Clone, Debug, Record)]
pub struct Manifest {
    /// The packs to make.
    pub packs: Vec<PackSettings>,
    /// How to import which files. All rules that match a file apply, and later ones win.
    pub rules: Vec<Rule>,
    /// Patterns of files that are not sources at all. Here and elsewhere, a pattern is a glob that
    /// ignores case and may leave out the extension. One without a `/` matches at any depth, and one
    /// that matches a folder matches all that is in it.
    pub ignore: Vec<Name>,
}

/// One pack. It holds what `include` matches, and whatever that refers to.
#[derive(Clone, Debug, Record)]
pub struct PackSettings {
    /// Its file's name, without `.vxpack`.
    #[field(default = Name::from("main"))]
    pub name: Name,
    /// Patterns of files and assets. A definition also matches as `TABLE/NAME`, such as `levels/intro`.
    #[field(default = vec![Name::from("**")])]
    pub include: Vec<Name>,
    /// Patterns to leave out. It is an error if the pack needs one of them. A file that every pack
    /// excludes is not read.
    pub exclude: Vec<Name>,
    /// An earlier pack that this one is laid over, and whose entries it does not repeat.
    pub base: Name,
    /// Whether entries are compressed with zlib.
    pub compress: bool,
    /// Limits for the whole pack.
    pub budget: Budget,
    /// How its sprites are laid out.
    pub atlas: AtlasSettings,
}

/// Limits that fail the build.
#[derive(Clone, Debug, Record)]
pub struct Budget {
    /// The most triangles. A model counts as its heaviest frame.
    #[field(range = 0..=1e15)]
    pub triangles: Option<u64>,
    /// The most bytes: of a pack's file, or of an asset before compression.
    #[field(range = 0..=1e15)]
    pub bytes: Option<u64>,
}

/// The layout of a pack's atlas.
#[derive(Clone, Debug, Record)]
pub struct AtlasSettings {
    /// The longest side of a page; a sprite that does not fit is an error. Without it, pages are at
    /// most 2048 a side, and a larger sprite gets a page of its own.
    #[field(range = 1..=16384)]
    pub page_size: Option<u32>,
    /// Clear pixels between sprites.
    #[field(default = 1, range = 0..=64)]
    pub padding: u32,
    /// Pixels by which each sprite's edge is repeated outwards, so that filtering meets no neighbour.
    #[field(default = 1, range = 0..=64)]
    pub extrude: u32,
    /// Whether the sides of pages are rounded up to powers of two.
    pub power_of_two: bool,
}

/// How faces are merged.
#[derive(Clone, Copy, Debug, PartialEq, Choice)]
pub enum Meshing {
    /// Few quads, found quickly.
    Greedy,
    /// The fewest quads for each region of like faces.
    Optimal,
    /// Triangles with no T-junctions.
    Watertight,
    /// Quads that span colours, with a texture.
    Textured,
}

impl From<Meshing> for MeshMode {
    fn from(meshing: Meshing) -> Self {
        Self::ALL[meshing as usize]
    }
}

/// Settings for the files that match a pattern.
#[derive(Clone, Debug, Record)]
pub struct Rule {
    /// The pattern.
    #[field(required)]
    pub r#match: Name,
    /// Models: how faces are merged.
    pub mesh: Meshing,
    /// Models: whether ambient occlusion is baked in.
    #[field(default = true)]
    pub occlusion: bool,
    /// Models: sprites to render from each.
    pub render: Vec<Render>,
    /// Models: the side of the file that is the model's face, with Z up.
    pub front: Front,
    /// Models: what lies at (0, 0, 0), in packs and in exports alike. Without it, a pack has `pivot`
    /// there and an export has the file's own zero.
    pub origin: Option<ModelOrigin>,
    /// Models: units a voxel in exported and emitted meshes. `voxcade` keeps one unit a voxel.
    #[field(default = 1.0, range = 0.000001..=1000000)]
    pub scale: f32,
    /// Emitted models: how many levels of detail to write beside each, up to 8, or a list of the levels.
    /// Level N has voxels 2^N wide.
    pub lods: Lods,
    /// Emitted models: a collision shape beside the mesh.
    pub collider: Option<Collider>,
    /// Emitted models: whether colours are in one small texture, instead of in the vertices.
    pub palette_texture: bool,
    /// Emitted models: whether meshes use `KHR_mesh_quantization` and `EXT_meshopt_compression`.
    pub compress: bool,
    /// Polygon meshes: makes a model of each `.obj`, `.gltf`, `.glb`, `.stl` or `.ply` file. Without it they
    /// are not read.
    pub voxelize: Option<Voxelize>,
    /// Sprites: whether clear borders are cut off. Nine-slice sprites keep theirs.
    #[field(default = true)]
    pub trim: bool,
    /// Sprites: whether clear pixels take the colour of their neighbours, so that filtering leaves no
    /// dark fringe. Otherwise they are black.
    #[field(default = true)]
    pub bleed: bool,
    /// Sprites: the pivot, as shares of the width and height from the top left. By default it is an
    /// Aseprite slice's own, or the middle.
    #[field(range = -100..=100)]
    pub pivot: Option<[f32; 2]>,
    /// Sprites: the left, top, right and bottom borders of a nine-slice, in pixels.
    pub nine_slice: Option<[u32; 4]>,
    /// Sprites: cuts a sheet into frames, row by row. Empty cells at its end are left out.
    pub grid: Option<SheetGrid>,
    /// Sprites: whether numbered files (`walk_1.png` or `walk (1).png`) are the frames of one sprite (`walk`).
    pub sequence: bool,
    /// Sprites: frames a second of a sheet, a sequence, or an animated picture that states no delay.
    #[field(default = 10.0, range = 0.01..=1000)]
    pub fps: f32,
    /// Makes a bitmap font: of a picture, whose glyphs are the cells of `grid`, or of a TTF or OTF file,
    /// which is read only if this has `size` or `sizes`.
    pub font: Option<FontSettings>,
    /// Sounds: whether an Ogg, MP3 or FLAC file stays compressed in the pack, to be decoded as it plays.
    /// By default, one of more than 10 seconds does.
    pub stream: Option<bool>,
    /// Limits for each of the files.
    pub budget: Budget,
    /// Whether the files are never reported as unused.
    pub keep: bool,
    /// Whether `sounds` and `music` are stored as their definitions, which `voxcade` synthesises as it
    /// plays. That takes almost no room, but other engines cannot play them.
    pub notes: bool,
}

/// The cells of a sheet.
#[derive(Clone, Debug, Record)]
pub struct SheetGrid {
    /// A cell's width and height.
    #[field(required, range = 1..=16384)]
    pub cell: [u32; 2],
    /// Pixels around all the cells.
    pub margin: u32,
    /// Pixels between cells.
    pub spacing: u32,
}

/// The glyphs of a bitmap font.
#[derive(Clone, Debug, Record)]
pub struct FontSettings {
    /// Of a sheet, the character in each cell, in order; by default, ASCII from the space on. Of a TTF or
    /// OTF file, those to bake; by default, those of Western Europe.
    pub characters: Name,
    /// Whether every glyph is as wide as its cell, or as the widest that is baked of a TTF or OTF file.
    pub monospace: bool,
    /// Pixels after each glyph. By default, 1 after its ink in a sheet, and 0 after its advance in a TTF or
    /// OTF file.
    #[field(range = 0..=1000)]
    pub spacing: Option<u32>,
    /// TTF and OTF: pixels to the em, as in CSS. The font has the file's name.
    #[field(range = 1..=1024)]
    pub size: Option<u32>,
    /// TTF and OTF: several such sizes, each a font named as in `NAME-16`.
    #[field(range = 1..=1024)]
    pub sizes: Vec<u32>,
    /// TTF and OTF: more characters, as in `U+0400-04FF`. Those that the file lacks are left out.
    pub ranges: Vec<Name>,
    /// TTF and OTF: whether edges are smoothed instead of left as hard pixels.
    #[field(default = true)]
    pub smooth: bool,
    /// TTF and OTF: the weight of a variable font, where 700 is bold. By default 400.
    #[field(range = 1..=1000)]
    pub weight: Option<f32>,
}

/// A sprite to render from a model, named `MODEL/NAME`. It has the model's frames for each direction
/// in turn, and a clip for each direction: `0`, `1`, and so on. Where it shows the model's clips, it has
/// each in every direction, as `walk/0`, `walk/1` and so on; with one direction, as `walk`.
#[derive(Clone, Debug, Record)]
pub struct Render {
    /// The last part of the sprite's name.
    #[field(default = Name::from("icon"))]
    pub name: Name,
    /// The width and height of a frame.
    #[field(default = 64, range = 1..=4096)]
    pub size: u32,
    /// Views, evenly spaced round the model.
    #[field(default = 1, range = 1..=64)]
    pub directions: u32,
    /// Degrees round from the model's front for the first view.
    #[field(range = -360..=360)]
    pub yaw: f32,
    /// Degrees above the horizon.
    #[field(default = 30.0, range = -90..=90)]
    pub pitch: f32,
    /// Whether edges are smoothed instead of left as hard pixels.
    #[field(default = true)]
    pub smooth: bool,
    /// Whether every frame is rendered, instead of the first. Of a model with a rig, every clip is.
    pub animate: bool,
    /// The clips to render, of the rig or of frames.
    pub clips: Vec<Name>,
    /// Poses a second of a rig's clips. Frames keep their own timing.
    #[field(default = 12.0, range = 0.01..=1000)]
    pub fps: f32,
    /// Seconds into each clip, to render only that pose of it.
    #[field(range = 0..=86400)]
    pub time: Option<f32>,
    /// Whether it is path traced, with soft shadows, bounced light, glow, glass and metal.
    pub trace: bool,
    /// Traced: paths of light for each pixel. By default, 64.
    #[field(range = 1..=65536)]
    pub samples: Option<u32>,
    /// Traced: the sun and the sky. By default, `day`.
    pub lighting: Option<LightingPreset>,
    /// Traced: an even light of this colour from all sides, in place of that sky.
    pub sky: Option<Color>,
    /// Traced: the strength of that sun. At 0 there is none, and at 1 a white face that looks at it is white.
    #[field(range = 0..=1000)]
    pub sun: Option<f32>,
    /// Traced: whether the sprite has the shadow that the model throws on the ground.
    pub ground: bool,
}
