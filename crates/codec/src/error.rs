//! Why a sound cannot be decoded.

/// Why a sound cannot be decoded.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Error {
    #[error("it is cut short or damaged")]
    Damaged,
    #[error("the sound has no channels or a rate of 0")]
    NoChannels,
    #[error(transparent)]
    Symphonia(#[from] symphonia::core::errors::Error),
    #[error(transparent)]
    Lewton(#[from] lewton::VorbisError),
}
