//! What the arguments of `export` ask to be written, and where.

use std::path::{Component, Path, PathBuf};

use pipeline::Diagnostic;
use pipeline::formats::{Format, GLB, PNG};
use voxcade_pack::{Kind, SoundFormat};

use crate::arguments::Export;
use crate::voxelize::is_mesh;

/// A type of file that can be written.
#[derive(Clone, Copy, PartialEq)]
pub enum FileType {
    /// A format of models. A sprite can be a PNG too.
    Model(&'static Format),
    Wav,
    /// The file that a pack keeps of a piece of music.
    Compressed(SoundFormat),
    Luau,
    Json,
}

#[derive(Clone, Copy)]
pub enum Destination {
    File(FileType),
    /// With the type that `--format` names.
    Folder(Option<FileType>),
    Atlas,
}

/// Why the arguments do not go together.
#[derive(Debug, thiserror::Error)]
pub enum WrongCall {
    #[error("a folder is exported to a folder: give `-o FOLDER --format FORMAT`")]
    FolderToFile,
    #[error("`--format` and the extension of `-o` disagree")]
    Disagreement,
    #[error(
        "cannot export to `.{0}`; use .glb, .obj, .vox, .gox, .qb, .png, .gif, .webp, .wav, .ogg, .mp3, .flac, .luau, .json or a folder"
    )]
    UnknownExtension(String),
    #[error("a polygon mesh needs a size: give `--voxelize N` for N voxels along its longest side")]
    NoSize,
}

impl FileType {
    /// What a model is written as unless something else is asked for.
    pub const DEFAULT: Self = Self::Model(&GLB);

    fn of_extension(extension: &str) -> Option<Self> {
        match &*extension.to_lowercase() {
            "wav" => Some(Self::Wav),
            "ogg" => Some(Self::Compressed(SoundFormat::Ogg)),
            "mp3" => Some(Self::Compressed(SoundFormat::Mp3)),
            "flac" => Some(Self::Compressed(SoundFormat::Flac)),
            "luau" | "lua" => Some(Self::Luau),
            "json" => Some(Self::Json),
            other => Format::of_export(other).map(Self::Model),
        }
    }

    /// The one that keeps the most of an asset.
    pub fn suited_to(kind: Kind) -> Self {
        match kind {
            Kind::Model => Self::DEFAULT,
            Kind::Sprite => Self::Model(&PNG),
            Kind::Sound => Self::Wav,
            Kind::Script => Self::Luau,
            _ => Self::Json,
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Model(format) => format.extension(),
            Self::Wav => "wav",
            Self::Compressed(format) => format.extension(),
            Self::Luau => "luau",
            Self::Json => "json",
        }
    }

    pub fn is_picture(self) -> bool {
        self == Self::Model(&PNG)
    }

    /// The kinds that it can hold. Of assets with one name, the first is taken.
    pub fn kinds(self) -> &'static [Kind] {
        use Kind::{Font, Game, Level, Model, Path, Pattern, Prefab, Script, Sound, Sprite, Table};
        match self {
            _ if self.is_picture() => &[Model, Sprite],
            Self::Model(_) => &[Model],
            Self::Wav | Self::Compressed(_) => &[Sound],
            Self::Luau => &[Script],
            Self::Json => &[Table, Sprite, Font, Prefab, Level, Pattern, Path, Game, Model],
        }
    }
}

impl Destination {
    pub fn of(arguments: &Export) -> Result<Self, WrongCall> {
        let wanted = arguments.format.as_deref().and_then(FileType::of_extension);
        let output = &arguments.output;
        if is_mesh(&arguments.input) && arguments.voxelize.settings().is_none() {
            return Err(WrongCall::NoSize);
        }
        if arguments.atlas {
            return Ok(Self::Atlas);
        }
        let extension = match output.extension() {
            Some(extension) if !output.is_dir() => extension.to_string_lossy(),
            _ => return Ok(Self::Folder(wanted)),
        };
        match FileType::of_extension(&extension) {
            Some(FileType::Json) if arguments.asset.is_none() => Ok(Self::Atlas),
            Some(FileType::Model(_) | FileType::Json) if arguments.input.is_dir() => {
                Err(WrongCall::FolderToFile)
            }
            _ if arguments.input.is_dir() => Ok(Self::Folder(wanted)),
            Some(named) if wanted.is_some_and(|wanted| wanted != named) => Err(WrongCall::Disagreement),
            Some(named) => Ok(Self::File(named)),
            None => Err(WrongCall::UnknownExtension(extension.into_owned())),
        }
    }

    /// None where the arguments leave it open.
    pub fn file_type(self) -> Option<FileType> {
        match self {
            Self::File(file_type) => Some(file_type),
            Self::Folder(file_type) => file_type,
            Self::Atlas => Some(FileType::Json),
        }
    }

    /// Where the asset `name` goes. A name from a pack cannot lead out of the folder.
    pub fn path(self, arguments: &Export, name: &str, file_type: FileType) -> Result<PathBuf, Diagnostic> {
        if !matches!(self, Self::Folder(_)) {
            return Ok(arguments.output.clone());
        }
        if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) {
            let message =
                format!("the name `{name}` is not a path within a folder; export it alone with `--asset`");
            return Err(Diagnostic::error(&arguments.input, message));
        }
        Ok(arguments.output.join(format!("{name}.{}", file_type.extension())))
    }
}
