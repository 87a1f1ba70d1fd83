//! Path-traced pictures of a document: one that refines while the artist watches, and those that are saved.

mod figure;
mod live;
mod saving;
mod setup;

pub use figure::Figure;
pub use live::{Glimpse, Live};
pub use saving::{RenderError, picture, turntable};
pub use setup::Setup;
