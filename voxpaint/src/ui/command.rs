//! What an action does. `App::execute` carries these out.

use pipeline::formats::{Content, Format};

use crate::flight::Role;
use crate::tools::Tool;
use crate::{Editor, Mode, Refusal};

#[derive(Clone, Copy)]
pub enum Command {
    /// An undo step, under the action's label.
    Edit(fn(&mut Editor) -> Result<(), Refusal>),
    /// Like `Edit`, for one that turns to a new node which the artist will want to work on.
    EditAndPin(fn(&mut Editor) -> Result<(), Refusal>),
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Ramp,
    // Edits that ask for their numbers first.
    Scale,
    Resize,
    Reduce,

    Tool(Tool),
    Mode(Mode),
    /// Mirrors drawing across an axis, or stops.
    Mirror(usize),
    StepBrush(i32),
    StepFrame(i32),
    Toggle(Switch),

    FrameView,
    Slice,
    /// In degrees.
    LookFrom {
        yaw: f32,
        pitch: f32,
    },
    LookFromCorner,

    New,
    Save,
    Quit,
    ChooseFile(FileUse),

    Fly(Role),
    KeepInHangar,
}

/// Something that is on or off.
#[derive(Clone, Copy)]
pub enum Switch {
    Playing,
    OnionSkin,
    AllFrames,
    Orthographic,
    Grid,
    Edges,
    GamePreview,
    Console,
    ShortcutSheet,
}

/// What a file is wanted for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileUse {
    Open,
    SaveAs,
    Import,
    ImportModel,
    Export,
    ShareShip,
    LoadPalette { keep_look: bool },
    SavePalette,
    Reference,
    Script,
}

fn extensions_of(content: Content) -> Vec<&'static str> {
    let mut extensions: Vec<_> =
        Format::sources(content).flat_map(|format| format.extensions).copied().collect();
    // Slab6 shares `vox`.
    extensions.dedup();
    extensions
}

impl FileUse {
    pub fn title(self) -> &'static str {
        match self {
            Self::Open => "Open",
            Self::SaveAs => "Save as",
            Self::Import => "Import a picture",
            Self::ImportModel => "Import a model",
            Self::Export => "Export",
            Self::ShareShip => "Share as a ship",
            Self::LoadPalette { .. } => "Load a palette",
            Self::SavePalette => "Save the palette",
            Self::Reference => "Reference picture",
            Self::Script => "Run a script",
        }
    }

    /// The usual one first.
    pub fn extensions(self) -> Vec<&'static str> {
        match self {
            Self::Open | Self::ImportModel => [Content::Model, Content::Mesh].map(extensions_of).concat(),
            Self::SaveAs => {
                Format::exports().filter(|format| format.saves_scenes()).map(Format::extension).collect()
            }
            Self::Import | Self::Reference => extensions_of(Content::Picture),
            Self::Export => Format::exports().map(Format::extension).filter(|&own| own != "vox").collect(),
            Self::ShareShip => vec!["vxpack"],
            Self::LoadPalette { .. } | Self::SavePalette => vec!["gpl", "hex", "png"],
            Self::Script => vec!["luau", "lua"],
        }
    }

    pub fn writes(self) -> bool {
        matches!(self, Self::SaveAs | Self::Export | Self::ShareShip | Self::SavePalette)
    }
}
