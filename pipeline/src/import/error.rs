//! Why a file cannot be imported.

use std::path::Path;

use crate::diagnostic::Diagnostic;
use crate::formats::ReadError;
use crate::meshing::BakeError;
use crate::picture::RenderError;
use crate::takes::PlaybackError;

#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct ImportError {
    /// Which file of a sequence is at fault.
    pub file: usize,
    pub cause: Cause,
}

impl ImportError {
    /// The error for the file at fault, which holds `bytes`.
    pub fn diagnostic(&self, path: &Path, bytes: &[u8]) -> Diagnostic {
        match &self.cause {
            Cause::Read(cause) => cause.diagnostic(path, bytes),
            cause => Diagnostic::error(path, cause),
        }
    }
}

impl<T: Into<Cause>> From<T> for ImportError {
    fn from(cause: T) -> Self {
        Self { file: 0, cause: cause.into() }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Pack(#[from] voxcade_pack::Error),
    #[error(transparent)]
    Bake(#[from] BakeError),
    #[error(transparent)]
    Render(#[from] RenderError),
    #[error(transparent)]
    Playback(#[from] PlaybackError),
    #[error("with this frame, its sequence is past the limit of {limit} pixels")]
    SequenceTooLarge { limit: u64 },
    #[error("the sprite `{name}` would pass the limit of {limit} pixels")]
    RenderedTooLarge { name: String, limit: u64 },
    #[error(
        "the traced sprite `{name}` is past the limit of {limit} samples in all; \
         choose a smaller size, or fewer samples, directions or frames"
    )]
    TracedTooLong { name: String, limit: u64 },
    #[error("the sheet is {}×{}, which the grid's cells of {}×{} do not fill evenly", sheet[0], sheet[1], cell[0], cell[1])]
    UnevenGrid { sheet: [u32; 2], cell: [u32; 2] },
    #[error("the grid makes {cells} frames, past the limit of {limit}")]
    TooManyCells { cells: u32, limit: u32 },
    #[error("a font needs a `grid` in its rule, to say where its glyphs are")]
    FontWithoutGrid,
    #[error("the font names {characters} characters, but the sheet has {cells} cells")]
    TooFewCells { characters: usize, cells: usize },
    #[cfg(feature = "fonts")]
    #[error("it has none of the characters to bake; list some that it has in `characters` or `ranges`")]
    NoCharacters,
    #[cfg(feature = "fonts")]
    #[error("its glyphs would pass the limit of {limit} pixels; bake fewer characters or smaller sizes")]
    GlyphsTooLarge { limit: u64 },
    #[error("the nine-slice borders are wider than {picture}, which is {}×{}", size[0], size[1])]
    BordersTooWide { picture: String, size: [u32; 2] },
}

#[cfg(feature = "fonts")]
impl From<crate::formats::FontFault> for Cause {
    fn from(fault: crate::formats::FontFault) -> Self {
        Self::Read(fault.into())
    }
}
