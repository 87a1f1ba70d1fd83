//! Why a file cannot be read.

use std::path::Path;

use crate::diagnostic::{Diagnostic, Location};

/// Why a file cannot be read. Whoever reports it names the file.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum ReadError {
    #[error("the file is empty")]
    Empty,
    #[error("this is a Git LFS pointer; run `git lfs install` and `git lfs pull` to get the real file")]
    LfsPointer,
    #[error("not {0} {1}")]
    Foreign(String, &'static str),
    #[error("{0} files are written, but not read")]
    NoReader(&'static str),
    #[error(transparent)]
    Vox(#[from] voxcade_voxel::vox::Error),
    #[cfg(feature = "all-formats")]
    #[error("cannot read this {format} file: {fault}")]
    Model { format: &'static str, fault: super::ModelFault },
    #[cfg(feature = "meshes")]
    #[error("cannot read this {format} file: {fault}")]
    Mesh { format: &'static str, fault: super::polygons::MeshFault },
    #[cfg(feature = "meshes")]
    #[error("cannot voxelise it: {0}")]
    Voxelize(super::polygons::MeshFault),
    #[error("cannot read this picture: {0}")]
    Picture(#[from] PictureFault),
    #[error("cannot read this Aseprite file: {0}")]
    Aseprite(#[from] AsepriteFault),
    #[error("cannot read this workbook: {0}")]
    Workbook(#[from] super::sheet::WorkbookFault),
    #[error("cannot read this WAV file: {0}")]
    Wav(SoundFault),
    #[error("cannot read this Ogg Vorbis file: {0}")]
    Ogg(SoundFault),
    #[error("cannot read this FLAC file: {0}")]
    Flac(SoundFault),
    #[error("cannot read this MP3 file: {0}")]
    Mp3(SoundFault),
    #[cfg(feature = "fonts")]
    #[error("cannot read this font: {0}")]
    Font(#[from] super::typeface::FontFault),
    #[error(
        "this {container} file holds {encoding}, which is not read; export it as Ogg Vorbis or 16-bit PCM WAV"
    )]
    Encoding { container: &'static str, encoding: String },
}

impl ReadError {
    /// The line and the column of the mistake, if it is in text.
    fn place(&self) -> Option<[usize; 2]> {
        match self {
            #[cfg(feature = "meshes")]
            Self::Mesh { fault, .. } => fault.place(),
            _ => None,
        }
    }

    /// The error for the file at `path`, which holds `bytes`.
    pub fn diagnostic(&self, path: &Path, bytes: &[u8]) -> Diagnostic {
        let locate = |[line, column]: [usize; 2]| {
            let text = voxcade_files::decode_text(bytes);
            let excerpt = text.lines().nth(line.checked_sub(1)?).filter(|excerpt| !excerpt.contains('\0'))?;
            let start = column.saturating_sub(1);
            Some(Box::new(Location::new(line, column, excerpt, start..start)))
        };
        Diagnostic { location: self.place().and_then(locate), ..Diagnostic::error(path, self) }
    }
}

/// What is wrong with a PNG, a JPEG or a GIF.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum PictureFault {
    #[error("it is damaged")]
    Damaged,
    #[error("it has no pixels")]
    NoPixels,
    #[error("it is {width}×{height}, past the limit of {limit} a side")]
    TooWide { width: u32, height: u32, limit: u32 },
    #[error("it is {width}×{height}, past the limit of {limit} pixels")]
    TooLarge { width: u32, height: u32, limit: u64 },
    #[error("it has more than the limit of {limit} frames")]
    TooManyFrames { limit: u32 },
    #[error("its {frames} frames of {width}×{height} are past the limit of {limit} pixels")]
    TooLong { frames: u32, width: u32, height: u32, limit: u64 },
    #[error(transparent)]
    Still(#[from] image::ImageError),
    #[error(transparent)]
    Png(#[from] png::DecodingError),
    #[error(transparent)]
    Gif(#[from] gif::DecodingError),
}

/// What is wrong with an Aseprite file.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum AsepriteFault {
    #[error("it does not start as one")]
    Foreign,
    #[error("it is cut short or damaged")]
    CutShort,
    #[error("it has the unknown {field} {value}")]
    Unknown { field: &'static str, value: u16 },
    #[error("a layer's pixels do not match its size")]
    WrongSize,
    #[error("a cel belongs to a layer, or is linked to a cel, that the file does not have")]
    StrayCel,
    #[error("a tilemap's tiles are not in this file; embed its tileset")]
    NoTileset,
    #[error("{frames} frames of {width}×{height} are outside the limits")]
    Canvas { frames: u16, width: u16, height: u16 },
    #[error("its {holder} hold more than the limit of {limit} pixels")]
    TooManyPixels { holder: &'static str, limit: u64 },
    #[error("its frames times its layers are past the limit of {limit}")]
    TooManyCels { limit: usize },
    #[error("its groups nest deeper than the limit of {limit}")]
    TooDeep { limit: usize },
    #[error("its tags play more than the limit of {limit} frames")]
    TooManySteps { limit: u64 },
}

/// What is wrong with a sound file.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum SoundFault {
    #[error("it is cut short or damaged")]
    Damaged,
    #[error("it has no `{0}` chunk")]
    NoChunk(&'static str),
    #[error("the sound has no channels or a rate of 0")]
    NoChannels,
    #[error("it is longer than the limit of {limit} samples")]
    TooLong { limit: usize },
    #[error(transparent)]
    Codec(#[from] voxcade_codec::Error),
}
