//! What can be wrong with a file of polygons.

use crate::formats::error::PictureFault;
use crate::formats::true_color::TooLarge;

/// What is wrong with a mesh, or with a file that it names.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum MeshFault {
    #[error("it does not start as {0} does")]
    Foreign(&'static str),
    #[error("it is cut short or damaged")]
    Damaged,
    #[error("{0} is cut short or damaged")]
    DamagedPart(String),
    #[error("line {line}: {cause}")]
    Line { line: usize, cause: &'static str },
    #[error("its header states {stated} triangles, but it holds {held}")]
    WrongCount { stated: u64, held: usize },
    #[error("its vertices have no `{0}`")]
    NoCoordinate(&'static str),
    #[error("it uses {0}, which is not read; export it without")]
    Unsupported(String),
    #[error("it is in version 1 of the format, which is not read; export it as glTF 2")]
    FirstGltf,
    #[error("`{place}` is {cause}")]
    Invalid { place: String, cause: &'static str },
    #[error("{0}")]
    Json(serde_json::Error),
    #[error("it needs `{name}`, which cannot be read: {cause}")]
    SideFile { name: String, cause: std::io::Error },
    #[error("its material file `{name}`: {cause}")]
    MaterialFile { name: String, cause: Box<Self> },
    #[error("its texture `{name}` cannot be read: {cause}")]
    Texture { name: String, cause: PictureFault },
    #[error("its {what} are past the limit of {limit}")]
    TooMuch { what: &'static str, limit: &'static str },
    #[error(transparent)]
    Mesh(#[from] voxcade_voxelize::Error),
    #[error("at this size {0}; choose a smaller size")]
    TooLarge(#[from] TooLarge),
}

impl MeshFault {
    /// The line and the column, in a mesh that is text.
    pub(crate) fn place(&self) -> Option<[usize; 2]> {
        match self {
            Self::Line { line, .. } => Some([*line, 1]),
            Self::Json(cause) => Some([cause.line(), cause.column()]),
            _ => None,
        }
    }
}
