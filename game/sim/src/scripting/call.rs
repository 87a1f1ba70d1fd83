//! What a function of `world` works on.

use voxcade_defs::{Kind, Name};
use voxcade_script::{CallError, Meter};

use super::context::Scripts;
use super::runtime::Runtime;
use crate::content::Timeline;
use crate::entities::Entities;
use crate::input::Input;
use crate::outbox::Outbox;
use crate::progress::Progress;

/// The most entities that the functions which search may look through in a round of handlers.
const MAX_SEARCHED: usize = 100_000_000;

/// What the rules count in `outbox`, and what they add to its queues, is charged when the function returns.
/// Any other work that grows with the arguments or the world is for the function to pay to `meter`.
pub struct Call<'a> {
    pub entities: &'a mut Entities,
    pub progress: &'a mut Progress,
    pub outbox: &'a mut Outbox,
    pub scripts: &'a mut Scripts,
    pub timeline: &'a Timeline,
    pub input: Input,
    pub runtime: &'a Runtime,
    pub meter: &'a Meter,
    pub searched: &'a mut Searched,
}

/// How many entities the searches of a round have had to look through.
#[derive(Default)]
pub struct Searched(usize);

impl Searched {
    pub fn check(&self) -> Result<(), CallError> {
        if self.0 > MAX_SEARCHED {
            return Err(CallError::Refused(format!(
                "scripts searched more than {MAX_SEARCHED} entities in one tick; is there an endless loop?"
            )));
        }
        Ok(())
    }
}

impl Call<'_> {
    /// Pays for a search that may look through every entity.
    pub fn begin_search(&mut self) -> Result<(), CallError> {
        self.searched.0 += self.entities.identities.ids().len();
        self.searched.check()
    }

    /// The full name of an asset, or the empty one for nil.
    pub fn asset(&self, kind: Kind, written: Option<String>) -> Result<Name, CallError> {
        match written {
            Some(written) => self.entities.content.resolve(kind, &written).map_err(CallError::refused),
            None => Ok(Name::default()),
        }
    }
}
