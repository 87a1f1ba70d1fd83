//! Why packs cannot be played, and why a name finds nothing in them.

use voxcade_defs::{Kind, Mismatch};

/// Why packs cannot be played.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct LoadError {
    /// Which of the packs is at fault.
    pub pack: usize,
    /// What is wrong with it.
    pub message: String,
}

/// What is wrong with one entry of a pack.
#[derive(Debug, thiserror::Error)]
pub enum EntryError {
    #[error(transparent)]
    Pack(#[from] voxcade_pack::Error),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error("{0}")]
    Mismatch(Mismatch),
    #[error("{0}")]
    Invalid(String),
    #[error("{0}; a newer release may have baked this pack")]
    UnknownKey(String),
    #[error("it needs the {kind} `{name}`, which no pack has; a mod needs its base pack, or `--mod`")]
    Missing { kind: Kind, name: String },
    #[error("its events create more than the limit of {0} entities")]
    TooManyEvents(u64),
}

/// Why a name that a person or a script gave means no one entry.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum LookupError {
    #[error("there is no {kind} named `{name}`")]
    Unknown { kind: Kind, name: String },
    #[error("`{name}` could mean the {kind} {}", candidates.join(" or "))]
    Ambiguous { kind: Kind, name: String, candidates: Vec<String> },
    #[error("there is no level to play; add one to a `levels` table")]
    NoLevels,
    #[error("there is no level named `{name}`; {}", level_help(nearest.as_deref()))]
    UnknownLevel { name: String, nearest: Option<String> },
    #[error("there is no ship named `{name}`; this game has {}", quoted_list(ships))]
    UnknownShip { name: String, ships: Vec<String> },
}

fn level_help(nearest: Option<&str>) -> String {
    match nearest {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => "`voxcade levels` lists them".to_owned(),
    }
}

fn quoted_list(names: &[String]) -> String {
    if names.is_empty() { "none".to_owned() } else { format!("`{}`", names.join("`, `")) }
}
