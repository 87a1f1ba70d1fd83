//! What one script's text shows.

use luau_syntax::location::Location;
use serde::{Deserialize, Serialize};
use voxcade_defs::Target;

use crate::definitions::written::NamedLabel;
use crate::names::AssetId;

/// Advice compares a name with many others, so a script is read only until it has this many mistakes.
const MAX_MISTAKES: usize = 100;

#[derive(Default, Serialize, Deserialize)]
pub struct Report {
    pub mistakes: Vec<Mistake>,
    /// The keys that its handlers use and that it does not declare.
    pub undeclared: Vec<Mistake>,
    pub mentions: Vec<Mention>,
    /// As it spells them.
    pub requires: Vec<String>,
    /// Whether it calls a function that `world` has.
    pub calls_world: bool,
}

/// Bytes within a line. All count from 0.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Span {
    pub line: usize,
    pub start: usize,
    pub end: usize,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Mistake {
    pub span: Span,
    pub message: String,
    pub help: Option<String>,
}

/// A name that only the whole project can check.
#[derive(Serialize, Deserialize)]
pub struct Mention {
    pub span: Span,
    pub named: Named,
}

#[derive(Serialize, Deserialize)]
pub enum Named {
    Asset(AssetId),
    Label(NamedLabel),
}

impl From<Location> for Span {
    fn from(Location { begin, end }: Location) -> Self {
        let end = if end.line == begin.line { end.column } else { u32::MAX };
        Self { line: begin.line as usize, start: begin.column as usize, end: end as usize }
    }
}

impl Report {
    /// Whether it has so many mistakes that no more are looked for.
    pub fn is_full(&self) -> bool {
        self.mistakes.len() + self.undeclared.len() >= MAX_MISTAKES
    }

    pub fn add(&mut self, place: Location, message: String, help: Option<String>) {
        self.mistakes.push(Mistake { span: place.into(), message, help });
    }

    pub fn mention(&mut self, place: Location, target: Target, text: &str) {
        let named = match target {
            Target::Entry(kind) => Named::Asset(AssetId::new(kind, text)),
            Target::Label(kind) => Named::Label(NamedLabel { kind, name: text.to_owned() }),
            Target::Declaration(_) => return,
        };
        self.mentions.push(Mention { span: place.into(), named });
    }
}
