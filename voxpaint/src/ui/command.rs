//! What an action does. `App::execute` carries these out.

use pipeline::formats::{Content, Format};

use crate::files::palettes;
use crate::flight::Role;
use crate::operation::Operation;
use crate::tools::{Options, Tool};
use crate::{Editor, Mode, Refusal};

#[derive(Clone, Copy)]
pub enum Command {
    /// An undo step, under the action's label.
    Edit(fn(&mut Editor) -> Result<(), Refusal>),
    /// Like `Edit`, for one that turns to a new node which the artist will want to work on.
    EditAndPin(fn(&mut Editor) -> Result<(), Refusal>),
    /// An edit of voxels, or while the pose tool is in hand, its like for the pose.
    EditOrPose(fn(&mut Editor) -> Result<(), Refusal>, PoseCommand),
    /// An edit whose settings are tried first. The function gives those that it starts with.
    Operation(fn(&Editor, &Options) -> Operation),
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Ramp,
    Rename,

    PoseMode,
    Pose(PoseCommand),
    CopyPose,
    PasteMirrored,
    NextHandles,

    Tool(Tool),
    Mode(Mode),
    /// Mirrors drawing across an axis, or stops.
    Mirror(usize),
    Radial,
    StepBrush(i32),
    StepFrame(i32),
    Toggle(Switch),

    FrameChosen,
    FrameAll,
    Slice,
    Solo,
    /// In degrees.
    LookFrom {
        yaw: f32,
        pitch: f32,
    },
    LookFromCorner,
    Search,

    New,
    Close,
    StepTab(i32),
    Save,
    Export,
    Quit,
    ChooseFile(FileUse),

    Fly(Role),
    KeepInHangar,
}

impl Command {
    /// Whether it leaves the document alone, and so may come during a task or an operation.
    pub fn is_harmless(self) -> bool {
        match self {
            Self::FrameChosen
            | Self::FrameAll
            | Self::LookFrom { .. }
            | Self::LookFromCorner
            | Self::Save => true,
            Self::Toggle(switch) => !matches!(
                switch,
                Switch::Playing | Switch::AllFrames | Switch::Mask | Switch::AllParts | Switch::AutoKey
            ),
            _ => false,
        }
    }
}

/// What `Workspace::carry_out` does in pose mode.
#[derive(Clone, Copy)]
pub enum PoseCommand {
    Key,
    Reset,
    Mirror,
    Nudge([i32; 3]),
    CloseLoop,
    StepKey { is_forward: bool },
    SelectAll,
    Deselect,
    Delete,
    AddEvent,
    NewClip,
    DuplicateClip,
    DeleteClip,
}

/// Something that is on or off.
#[derive(Clone, Copy)]
pub enum Switch {
    Playing,
    OnionSkin,
    AllFrames,
    AutoKey,
    Mask,
    AllParts,
    Orthographic,
    Grid,
    Edges,
    Unlit,
    Render,
    GamePreview,
    UnusedColors,
    Console,
    Browser,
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
    RenderPicture,
    RenderTurntable,
    ShareShip,
    LoadPalette { keep_look: bool },
    SavePalette,
    Reference,
    Font,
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
            Self::RenderPicture => "Render a picture",
            Self::RenderTurntable => "Render a turntable",
            Self::ShareShip => "Share as a ship",
            Self::LoadPalette { .. } => "Load a palette",
            Self::SavePalette => "Save the palette",
            Self::Reference => "Reference picture",
            Self::Font => "Choose a font",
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
            Self::RenderPicture => vec!["png"],
            Self::RenderTurntable => vec!["gif", "webp"],
            Self::ShareShip => vec!["vxpack"],
            Self::LoadPalette { .. } => palettes::READ.to_vec(),
            Self::SavePalette => palettes::WRITTEN.to_vec(),
            Self::Font => vec!["ttf", "otf", "ttc"],
            Self::Script => vec!["luau", "lua"],
        }
    }

    pub fn writes(self) -> bool {
        matches!(
            self,
            Self::SaveAs
                | Self::Export
                | Self::RenderPicture
                | Self::RenderTurntable
                | Self::ShareShip
                | Self::SavePalette
        )
    }
}
