//! What a function of `world` works on.

use voxcade_defs::{MAX_PLAYERS, Name, Referent};
use voxcade_script::{CallError, Meter};

use super::context::Scripts;
use super::names::Asset;
use super::runtime::Runtime;
use super::surroundings::Surroundings;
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
    pub surroundings: &'a mut Surroundings,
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

    /// The index of the player with this number; the first for nil.
    pub fn player(&self, number: Option<f64>) -> Result<usize, CallError> {
        let number = number.unwrap_or(1.0);
        if !(1.0..=MAX_PLAYERS as f64).contains(&number) {
            return Err(CallError::WrongArgument {
                wanted: format!("a player from 1 to {MAX_PLAYERS}"),
                found: number.to_string(),
            });
        }
        Ok(number as usize - 1)
    }

    /// The name of one of the game's actions or axes.
    pub fn control(&self, written: &str) -> Result<Name, CallError> {
        let scheme = self.entities.content.scheme();
        let actions = scheme.actions.iter().map(|bound| &*bound.action.name);
        let names: Vec<&str> = actions.chain(scheme.axes.iter().map(|bound| &*bound.axis.name)).collect();
        if names.contains(&written) {
            return Ok(written.into());
        }
        let known = names.join(", ");
        Err(CallError::Refused(format!("the game has no action or axis named `{written}`; it has {known}")))
    }

    /// The full name of an asset, or the empty one for nil.
    pub fn asset<K: Referent>(&self, asset: Asset<K>) -> Result<Name, CallError> {
        match asset.written {
            Some(written) => self.entities.content.resolve(K::KIND, &written).map_err(CallError::refused),
            None => Ok(Name::default()),
        }
    }
}
