//! The table of file formats.

/// What a source file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// Voxels.
    Model,
    /// A flat picture, still or animated. Numbered ones can be the frames of one sprite.
    Picture,
    /// An editor's sprite, with its clips and slices.
    Sprite,
    /// Samples.
    Sound,
    /// Luau source.
    Script,
    /// Tables of definitions.
    Definitions,
}

/// A file format.
#[derive(Debug)]
pub struct Format {
    /// What messages call it. No two formats share a name.
    pub name: &'static str,
    /// In lower case, the usual one first.
    pub extensions: &'static [&'static str],
    /// Whether folders hold such files without meaning them as sources, as they do screen recordings.
    /// Such a file gives way to any other of its name, and never fails a build.
    pub is_optional: bool,
    content: Content,
}

const fn row(name: &'static str, extensions: &'static [&'static str], content: Content) -> Format {
    Format { name, extensions, is_optional: false, content }
}

static FORMATS: &[Format] = &[
    row("MagicaVoxel", &["vox"], Content::Model),
    row("PNG", &["png"], Content::Picture),
    row("JPEG", &["jpg", "jpeg"], Content::Picture),
    row("Aseprite", &["aseprite", "ase"], Content::Sprite),
    row("WAV", &["wav"], Content::Sound),
    row("Ogg Vorbis", &["ogg"], Content::Sound),
    row("Luau", &["luau", "lua"], Content::Script),
    row("JSON", &["json", "jsonc"], Content::Definitions),
];

impl Format {
    /// The format of the source files with this extension, in any case.
    pub fn of_source(extension: &str) -> Option<&'static Self> {
        FORMATS.iter().find(|format| format.extensions.iter().any(|own| own.eq_ignore_ascii_case(extension)))
    }

    /// Whether the format is read, and gives this content.
    pub fn holds(&self, content: Content) -> bool {
        self.content == content
    }
}
