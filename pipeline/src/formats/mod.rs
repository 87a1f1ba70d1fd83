//! The file formats, each in a file or folder of its own and one row of the table here.
//!
//! A reader turns bytes into a scene, frames or samples. It knows no rule, cache or pack. A writer
//! turns a baked model into files.

mod aseprite;
mod baked;
mod canvas;
mod compressed_sound;
mod decoded;
#[cfg(feature = "all-formats")]
mod editors;
mod error;
mod flac;
mod gif;
#[cfg(feature = "export")]
mod glb;
mod guard;
mod jpeg;
mod mp3;
mod obj;
mod ogg;
pub(crate) mod png;
#[cfg(feature = "meshes")]
pub mod polygons;
pub mod sheet;
mod still;
#[cfg(feature = "all-formats")]
pub mod true_color;
#[cfg(feature = "fonts")]
pub(crate) mod typeface;
mod vox;
mod wav;
#[cfg(feature = "all-formats")]
mod webp;

use std::path::Path;

pub use aseprite::{read_palette as read_aseprite_palette, recognizes as is_aseprite};
pub use baked::{BakedModel, ExportError, Files, MeshStyle};
pub use decoded::{Audio, Drawing, Frame, Frames, MAX_FRAMES, MAX_PIXELS, Picture, Slice};
#[cfg(feature = "all-formats")]
pub use editors::ModelFault;
pub use error::{AsepriteFault, PictureFault, ReadError, SoundFault};
#[cfg(feature = "all-formats")]
pub use gif::encode_gif;
#[cfg(feature = "export")]
pub(crate) use guard::guarded;
use image::RgbaImage;
pub use png::{GENERATED_MARK, encode_png};
use sheet::{Sheet, SheetRequest};
#[cfg(feature = "fonts")]
pub use typeface::{FontFault, Typeface, read as read_typeface};
#[cfg(feature = "export")]
pub(crate) use vox::SceneModels;
use voxcade_voxel::Scene;
use voxcade_voxel::vox::Loaded;
pub use wav::encode_wav;
#[cfg(feature = "all-formats")]
pub use webp::encode_webp;

/// How [`Format::losses`] names a rig.
pub const RIG_LOSS: &str = "the rig";
const LFS_POINTER: &[u8] = b"version https://git-lfs";

/// Every format but those of other voxel editors. Exports default to the first.
static FORMATS: &[&Format] = &[
    &GLB,
    &OBJ,
    &GLTF,
    &STL,
    &PLY,
    &VOX,
    &PNG,
    &JPEG,
    &GIF,
    #[cfg(feature = "all-formats")]
    &WEBP,
    &ASEPRITE,
    &WAV,
    &OGG,
    &FLAC,
    &MP3,
    #[cfg(feature = "fonts")]
    &OPENTYPE,
    &LUAU,
    &JSON,
    &DELIMITED,
    #[cfg(feature = "all-formats")]
    &WORKBOOK,
];

/// Binary glTF, with the hierarchy and animation.
#[cfg(feature = "export")]
pub static GLB: Format = Format::new("glTF", &["glb"]).writes(glb::write).polygons(Polygons::Gltf);
#[cfg(not(feature = "export"))]
static GLB: Format = Format::new("glTF", &["glb"]).polygons(Polygons::Gltf);
/// Wavefront OBJ with a material file: the first frame, with every part in place.
pub static OBJ: Format = Format::new("OBJ", &["obj"]).writes(obj::write).polygons(Polygons::Obj);
static GLTF: Format = Format::new("glTF JSON", &["gltf"]).polygons(Polygons::Gltf);
static STL: Format = Format::new("STL", &["stl"]).polygons(Polygons::Stl);
static PLY: Format = Format::new("PLY", &["ply"]).polygons(Polygons::Ply);
/// MagicaVoxel's scenes.
pub static VOX: Format = Format::new("MagicaVoxel", &["vox"])
    .reads(vox::recognizes, Reader::Model(vox::read))
    .writes(vox::write)
    .saves(voxcade_voxel::vox::write);
/// PNG, still or animated. A model is written as a picture of it.
pub static PNG: Format = Format::new("PNG", &["png"])
    .reads(png::recognizes, Reader::Picture { size: png::size, read: png::read })
    .writes(png::write);
static JPEG: Format = Format::new("JPEG", &["jpg", "jpeg"])
    .reads(jpeg::recognizes, Reader::Picture { size: jpeg::size, read: jpeg::read });
/// GIF. A model is written as an animation of its clips.
#[cfg(feature = "all-formats")]
pub static GIF: Format = GIF_SOURCE.writes(gif::write);
#[cfg(not(feature = "all-formats"))]
pub(crate) static GIF: Format = GIF_SOURCE;
const GIF_SOURCE: Format = Format::new("GIF", &["gif"])
    .reads(gif::recognizes, Reader::Picture { size: gif::size, read: gif::read })
    .optional();
/// WebP, which is only written: as a GIF is, but in true colour.
#[cfg(feature = "all-formats")]
pub static WEBP: Format = Format::new("WebP", &["webp"]).writes(webp::write);
static ASEPRITE: Format =
    Format::new("Aseprite", &["aseprite", "ase"]).reads(aseprite::recognizes, Reader::Sprite(aseprite::read));
static WAV: Format = Format::new("WAV", &["wav"]).reads(wav::recognizes, Reader::Sound(wav::read));
static OGG: Format = Format::new("Ogg Vorbis", &["ogg"]).reads(ogg::recognizes, Reader::Sound(ogg::read));
static FLAC: Format =
    Format::new("FLAC", &["flac"]).reads(flac::recognizes, Reader::Sound(flac::read)).optional();
static MP3: Format = Format::new("MP3", &["mp3"]).reads(mp3::recognizes, Reader::Sound(mp3::read)).optional();
#[cfg(feature = "fonts")]
static OPENTYPE: Format = Format::new("OpenType", &["otf", "ttf", "ttc"])
    .reads(typeface::recognizes, Reader::Font(typeface::read))
    .optional();
static LUAU: Format = Format::new("Luau", &["luau", "lua"]).reads(|_| true, Reader::Script);
static JSON: Format = Format::new("JSON", &["json", "jsonc"]).reads(|_| true, Reader::Definitions);
static DELIMITED: Format = Format::new("CSV", &["csv", "tsv"])
    .reads(sheet::delimited::recognizes, Reader::Sheet(sheet::delimited::read))
    .optional();
#[cfg(feature = "all-formats")]
static WORKBOOK: Format = Format::new("workbook", &["xlsx", "xlsm", "ods"])
    .reads(sheet::is_workbook, Reader::Sheet(sheet::workbook::read))
    .optional();

/// What a source file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// Voxels.
    Model,
    /// Polygons, which become a model once a size is chosen.
    Mesh,
    /// A flat picture, still or animated. Numbered ones can be the frames of one sprite.
    Picture,
    /// An editor's sprite, with its clips and slices.
    Sprite,
    /// Samples.
    Sound,
    /// The outlines of glyphs.
    Font,
    /// Luau source.
    Script,
    /// Tables of definitions.
    Definitions,
    /// The cells of a spreadsheet.
    Sheet,
}

type Read<T> = fn(&[u8]) -> Result<T, ReadError>;
type ReadSheet = fn(&[u8], &SheetRequest) -> Result<Box<dyn Sheet>, ReadError>;
type Write = fn(&BakedModel, &Path) -> Result<Files, ExportError>;

/// How a format is read, with one variant for each [`Content`].
#[derive(Clone, Copy, Debug)]
pub(crate) enum Reader {
    Model(Read<Loaded>),
    #[cfg(feature = "meshes")]
    Mesh(Polygons),
    /// `size` reads only the header.
    Picture {
        size: Read<[u32; 2]>,
        read: fn(&[u8], Frames) -> Result<Picture, ReadError>,
    },
    Sprite(Read<Drawing>),
    Sound(Read<Audio>),
    #[cfg(feature = "fonts")]
    Font(Read<Typeface>),
    Script,
    Definitions,
    Sheet(ReadSheet),
}

/// A reader of polygons. A build without the feature `meshes` has none of them.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Polygons {
    Gltf,
    Obj,
    Stl,
    Ply,
}

/// A row of the table.
#[derive(Debug)]
pub struct Format {
    /// What messages call it. No two formats share a name.
    pub name: &'static str,
    /// In lower case, the usual one first.
    pub extensions: &'static [&'static str],
    /// Whether folders hold such files without meaning them as sources, as they do screen recordings.
    /// Such a file gives way to any other of its name, and never fails a build.
    pub is_optional: bool,
    /// Whether a file starts as those of this format do.
    recognizes: fn(&[u8]) -> bool,
    /// Whether that is too weak a test for a file with another extension.
    needs_its_extension: bool,
    reader: Option<Reader>,
    model_writer: Option<Write>,
    /// For a format that holds what baking drops, such as hidden nodes.
    scene_writer: Option<fn(&Scene) -> Vec<u8>>,
    /// What a scene has that the scene writer leaves out.
    losses: fn(&Scene) -> Vec<&'static str>,
    /// What a file has that the reader leaves out without a note, since no bake has a use for it.
    extras: fn(&[u8]) -> Vec<&'static str>,
}

impl PartialEq for Format {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Format {
    const fn new(name: &'static str, extensions: &'static [&'static str]) -> Self {
        Self {
            name,
            extensions,
            is_optional: false,
            recognizes: |_| false,
            needs_its_extension: false,
            reader: None,
            model_writer: None,
            scene_writer: None,
            losses: |_| Vec::new(),
            extras: |_| Vec::new(),
        }
    }

    const fn reads(self, recognizes: fn(&[u8]) -> bool, reader: Reader) -> Self {
        Self { recognizes, reader: Some(reader), ..self }
    }

    #[cfg(not(feature = "meshes"))]
    const fn polygons(self, _: Polygons) -> Self {
        self
    }

    const fn writes(self, write: Write) -> Self {
        Self { model_writer: Some(write), ..self }
    }

    const fn saves(self, write: fn(&Scene) -> Vec<u8>) -> Self {
        Self { scene_writer: Some(write), ..self }
    }

    const fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    fn all() -> impl Iterator<Item = &'static Self> {
        let formats = FORMATS.iter();
        #[cfg(feature = "all-formats")]
        let formats = formats.chain(editors::FORMATS);
        formats.copied()
    }

    /// The formats that are read as `content`.
    pub fn sources(content: Content) -> impl Iterator<Item = &'static Self> {
        Self::all().filter(move |format| format.holds(content))
    }

    /// The formats that a model can be written in.
    pub fn exports() -> impl Iterator<Item = &'static Self> {
        Self::all().filter(|format| format.model_writer.is_some())
    }

    /// The format of the source files with this extension, in any case.
    pub fn of_source(extension: &str) -> Option<&'static Self> {
        Self::all().find(|format| format.reader.is_some() && format.has_extension(extension))
    }

    /// The format that a source file is named as.
    pub fn of_file(path: &Path) -> Option<&'static Self> {
        Self::of_source(path.extension()?.to_str()?)
    }

    /// The format that a model is written in for this extension, in any case.
    pub fn of_export(extension: &str) -> Option<&'static Self> {
        Self::exports().find(|format| format.has_extension(extension))
    }

    /// The format that an exported model's file name asks for.
    pub fn of(path: &Path) -> Option<&'static Self> {
        Self::of_export(path.extension()?.to_str()?)
    }

    /// The one that written files get.
    pub fn extension(&self) -> &'static str {
        self.extensions[0]
    }

    fn has_extension(&self, extension: &str) -> bool {
        self.extensions.iter().any(|own| own.eq_ignore_ascii_case(extension))
    }

    /// Whether the format is read, and gives this content.
    pub fn holds(&self, content: Content) -> bool {
        self.content() == Some(content)
    }

    /// Whether a model is written as pictures of it.
    pub fn is_picture(&self) -> bool {
        self == &PNG || self.is_animation()
    }

    /// Whether those are played one after another.
    pub fn is_animation(&self) -> bool {
        matches!(self.extension(), "gif" | "webp")
    }

    fn content(&self) -> Option<Content> {
        Some(match self.reader? {
            Reader::Model(_) => Content::Model,
            #[cfg(feature = "meshes")]
            Reader::Mesh(_) => Content::Mesh,
            Reader::Picture { .. } => Content::Picture,
            Reader::Sprite(_) => Content::Sprite,
            Reader::Sound(_) => Content::Sound,
            #[cfg(feature = "fonts")]
            Reader::Font(_) => Content::Font,
            Reader::Script => Content::Script,
            Reader::Definitions => Content::Definitions,
            Reader::Sheet(_) => Content::Sheet,
        })
    }

    /// The reader for a file that is named as this format. Its bytes choose among the formats of the
    /// same content, since people rename a JPEG to `.png`.
    pub(crate) fn reader_for(&self, bytes: &[u8]) -> Result<Reader, ReadError> {
        let (Some(own), Some(content)) = (self.reader, self.content()) else {
            return Err(ReadError::NoReader(self.name));
        };
        if (self.recognizes)(bytes) {
            return Ok(own);
        }
        if bytes.starts_with(LFS_POINTER) {
            return Err(ReadError::LfsPointer);
        }
        if let Some(reader) = self.disguised(bytes).and_then(|format| format.reader) {
            return Ok(reader);
        }
        match content {
            Content::Picture | Content::Sound if bytes.is_empty() => Err(ReadError::Empty),
            Content::Picture => Err(ReadError::Foreign(self.alternatives(content), "picture")),
            Content::Sound => Err(ReadError::Foreign(self.alternatives(content), "file")),
            // An editor's own reader can tell more of what the file is instead.
            _ => Ok(own),
        }
    }

    /// The other format that a file is in, although it is named as this one.
    pub fn disguised(&self, bytes: &[u8]) -> Option<&'static Self> {
        if (self.recognizes)(bytes) {
            return None;
        }
        let may_be = |format: &Self| !format.needs_its_extension || format.has_extension(self.extension());
        Self::sources(self.content()?).find(|format| may_be(format) && (format.recognizes)(bytes))
    }

    /// Such as "a PNG or a JPEG".
    fn alternatives(&self, content: Content) -> String {
        let mut names = Vec::new();
        for format in Self::sources(content).filter(|&format| !format.is_optional || format == self) {
            let takes_an = format.name.starts_with(['A', 'E', 'I', 'O']) || format.name == MP3.name;
            let article = if takes_an { "an" } else { "a" };
            names.push(format!("{article} {}", format.name));
        }
        names.join(" or ")
    }

    /// The files of a model in this format, as if written to `out`.
    pub fn write_model(&self, model: &BakedModel, out: &Path) -> Result<Files, ExportError> {
        let write = self.model_writer.ok_or(ExportError::NoWriter(self.name))?;
        write(model, out)
    }

    /// Whether it holds a scene as it is before baking.
    pub fn saves_scenes(&self) -> bool {
        self.scene_writer.is_some()
    }

    /// The file of a scene, if this format holds one as it is before baking.
    pub fn write_scene(&self, scene: &Scene) -> Option<Vec<u8>> {
        self.scene_writer.map(|write| write(scene))
    }

    /// What [`Self::write_scene`] leaves out of a scene, such as "pivots".
    pub fn losses(&self, scene: &Scene) -> Vec<&'static str> {
        (self.losses)(scene)
    }

    /// What a file of this format has that is not in its scene, such as "cameras and lighting".
    pub fn extras(&self, bytes: &[u8]) -> Vec<&'static str> {
        (self.extras)(bytes)
    }

    /// Reads a file that is named as this format of models.
    pub fn read_scene(&self, bytes: &[u8]) -> Result<Loaded, ReadError> {
        match self.reader_for(bytes)? {
            Reader::Model(read) => read(bytes),
            _ => Err(ReadError::Foreign(self.alternatives(Content::Model), "file")),
        }
    }

    /// Reads a file that is named as this format of pictures.
    pub fn read_picture(&self, bytes: &[u8], frames: Frames) -> Result<Picture, ReadError> {
        match self.reader_for(bytes)? {
            Reader::Picture { read, .. } => read(bytes, frames),
            _ => Err(ReadError::Foreign(self.alternatives(Content::Picture), "picture")),
        }
    }

    /// Reads a file that is named as this format of spreadsheets.
    pub fn read_sheet(&self, bytes: &[u8], request: &SheetRequest) -> Result<Box<dyn Sheet>, ReadError> {
        match self.reader_for(bytes)? {
            Reader::Sheet(read) => read(bytes, request),
            _ => Err(ReadError::Foreign(self.alternatives(Content::Sheet), "file")),
        }
    }

    /// The width and height of such a file, from its header.
    pub fn picture_size(&self, bytes: &[u8]) -> Result<[u32; 2], ReadError> {
        match self.reader_for(bytes)? {
            Reader::Picture { size, .. } => size(bytes),
            _ => Err(ReadError::Foreign(self.alternatives(Content::Picture), "picture")),
        }
    }
}

/// Decodes a picture of any format, and turns it upright. An animation gives its still.
pub fn decode_image(bytes: &[u8]) -> Result<RgbaImage, ReadError> {
    Ok(PNG.read_picture(bytes, Frames::Still)?.frames.swap_remove(0).image)
}
