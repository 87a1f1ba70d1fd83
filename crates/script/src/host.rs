//! The program's side of a script's calls.

use crate::datum::Datum;
use crate::error::CallError;
use crate::meter::Meter;

/// What scripts can ask of the program.
pub trait Host {
    /// Runs the function `name`. The call itself and the conversion of its arguments and result are paid
    /// for. Any other time or memory that grows with its input must be paid to `meter`.
    fn call(&mut self, name: &str, arguments: Vec<Datum>, meter: &Meter) -> Result<Datum, CallError>;

    /// For a prelude's `host("[fill]", name, buffer)`: writes into the buffer where it lies.
    fn fill(&mut self, _name: &str, _bytes: &mut [u8], _meter: &Meter) -> Result<(), CallError> {
        Err(CallError::UnknownFunction)
    }

    /// For a prelude's `host("[store]", name, buffer)`: reads the buffer where it lies.
    fn store(&mut self, _name: &str, _bytes: &[u8], _meter: &Meter) -> Result<(), CallError> {
        Err(CallError::UnknownFunction)
    }
}
