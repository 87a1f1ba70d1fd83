//! What a run keeps for its scripts, and what they can reach.

use std::rc::Rc;

use voxcade_script::ScriptError;

use super::members::System;
use super::runtime::Runtime;
use super::storage::Storage;
use crate::content::{Content, Timeline};
use crate::entities::Entities;
use crate::input::Input;
use crate::outbox::Outbox;
use crate::progress::Progress;

/// Only `systems` is state.
#[derive(Clone, Default)]
pub struct Scripts {
    /// The tables of system scripts, in the order that they run: that of their first members.
    pub systems: Vec<System>,
    /// Loaded when it is first needed.
    pub runtime: Option<Rc<Runtime>>,
    /// Whether any `Systems` may have changed since the last tick looked at them all.
    pub(super) members_changed: bool,
    pub(super) storage: Storage,
}

impl Scripts {
    pub fn load(&mut self, content: &Content) -> Result<Rc<Runtime>, ScriptError> {
        if let Some(runtime) = &self.runtime {
            return Ok(runtime.clone());
        }
        let runtime = Rc::new(Runtime::load(content, None)?);
        self.runtime = Some(runtime.clone());
        Ok(runtime)
    }
}

pub struct Context<'a> {
    pub entities: &'a mut Entities,
    pub progress: &'a mut Progress,
    pub outbox: &'a mut Outbox,
    pub scripts: &'a mut Scripts,
    pub timeline: &'a Timeline,
    pub input: Input,
}
