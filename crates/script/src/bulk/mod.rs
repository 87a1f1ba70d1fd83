//! `bulk`: arithmetic on whole buffers of 32-bit floats. Each result is what a script's own loop would write.

mod functions;

use std::io::{self, Read, Write};

pub use functions::BULK_SIGNATURES;
use functions::{BLOCK, Blocks, KERNELS, Kernel};

use crate::error::CallError;
use crate::meter::Meter;

/// The steps of work to begin a call.
const CALL_STEPS: u64 = 30;

/// What a script has passed. Each buffer has a cursor of its own, so one may be both read and written.
pub enum Given<C> {
    Number(f64),
    Vector([f32; 3]),
    Buffer { cursor: C, bytes: usize },
    Other(&'static str),
}

/// A buffer that is read.
struct Source<C> {
    /// Its place among the operands.
    operand: usize,
    cursor: C,
    /// Whether each of its numbers stands for all three axes of a vector.
    is_spread: bool,
}

impl<C> Given<C> {
    fn refuse(&self, wanted: String) -> CallError {
        let found = match self {
            Self::Number(_) => "number".to_owned(),
            Self::Vector(_) => "vector".to_owned(),
            Self::Buffer { bytes, .. } => format!("a buffer of {bytes} bytes"),
            Self::Other(kind) => (*kind).to_owned(),
        };
        CallError::WrongArgument { wanted, found }
    }
}

/// Runs the function `name`.
pub fn call<C: Read + Write>(name: &str, arguments: Vec<Given<C>>, meter: &Meter) -> Result<(), CallError> {
    let index = BULK_SIGNATURES.iter().position(|signature| signature.name == name);
    let index = index.ok_or(CallError::UnknownFunction)?;
    let parameters = &BULK_SIGNATURES[index].parameters[1..];
    if arguments.len() > 1 + parameters.len() {
        return Err(CallError::TooManyArguments);
    }
    let mut arguments = arguments.into_iter();
    let mut next = || arguments.next().unwrap_or(Given::Other("nil"));
    let (out, size) = match next() {
        Given::Buffer { cursor, bytes } if bytes % 4 == 0 => (cursor, bytes),
        other => return Err(other.refuse("`out` to be a buffer of 4 bytes a number".to_owned())),
    };
    let has_vectors = size % 12 == 0;
    let mut blocks = [[0.0; BLOCK]; 3];
    let mut sources = Vec::new();
    for (operand, parameter) in parameters.iter().enumerate() {
        match next() {
            Given::Number(number) => blocks[operand].fill(number),
            Given::Vector(vector) if has_vectors => {
                blocks[operand].as_chunks_mut().0.fill(vector.map(f64::from));
            }
            Given::Buffer { cursor, bytes } if bytes == size || (has_vectors && bytes == size / 3) => {
                sources.push(Source { operand, cursor, is_spread: bytes != size });
            }
            other => return Err(other.refuse(wanted_operand(parameter.name, size))),
        }
    }
    let kernel = &KERNELS[index];
    meter.charge(CALL_STEPS + (size / 4 / kernel.numbers_per_step) as u64)?;
    compute(kernel, out, size / 4, &mut sources, &mut blocks).map_err(CallError::refused)
}

fn wanted_operand(name: &str, size: usize) -> String {
    if size.is_multiple_of(12) {
        format!("`{name}` to be a number, a vector, or a buffer of {size} or {} bytes", size / 3)
    } else {
        format!("`{name}` to be a number or a buffer of {size} bytes")
    }
}

fn compute<C: Read + Write>(
    kernel: &Kernel,
    mut out: C,
    count: usize,
    sources: &mut [Source<C>],
    blocks: &mut Blocks,
) -> io::Result<()> {
    let mut floats = [[0; 4]; BLOCK];
    for first in (0..count).step_by(BLOCK) {
        let floats = &mut floats[..BLOCK.min(count - first)];
        for source in sources.iter_mut() {
            source.read(floats, &mut blocks[source.operand])?;
        }
        (kernel.run)(floats, blocks);
        out.write_all(floats.as_flattened())?;
    }
    Ok(())
}

impl<C: Read> Source<C> {
    /// Gives `block` as many numbers as `floats` has room for.
    fn read(&mut self, floats: &mut [[u8; 4]], block: &mut [f64; BLOCK]) -> io::Result<()> {
        let number = |bytes: [u8; 4]| f64::from(f32::from_le_bytes(bytes));
        if self.is_spread {
            let vectors = floats.len() / 3;
            self.cursor.read_exact(floats[..vectors].as_flattened_mut())?;
            for (vector, &bytes) in block.as_chunks_mut().0.iter_mut().zip(&floats[..vectors]) {
                *vector = [number(bytes); 3];
            }
        } else {
            self.cursor.read_exact(floats.as_flattened_mut())?;
            for (slot, &bytes) in block.iter_mut().zip(&*floats) {
                *slot = number(bytes);
            }
        }
        Ok(())
    }
}
