//! The functions of `bulk`. Their Luau types and their reference are made from these declarations.

use crate::api::{Parameter, Signature};

/// How many numbers are worked on at once: whole vectors, and few enough for the nearest cache.
pub const BLOCK: usize = 384;

/// Some numbers of each operand.
pub type Blocks = [[f64; BLOCK]; 3];

/// A function's code.
pub struct Kernel {
    /// Works out as many results as `out` has room for.
    pub run: fn(out: &mut [[u8; 4]], operands: &Blocks),
    /// Results that a step of work pays for.
    pub numbers_per_step: usize,
}

fn as_buffer(name: &str) -> Vec<Vec<String>> {
    vec![vec![format!("{name}: buffer")]]
}

fn as_operand(name: &str) -> Vec<Vec<String>> {
    vec![vec![format!("{name}: Operand")]]
}

macro_rules! declare {
    ($(
        #[doc = $doc:literal]
        #[per_step = $per_step:literal]
        $name:ident($($operand:ident),+) = $formula:expr;
    )*) => {
        /// Every function of `bulk`.
        pub const BULK_SIGNATURES: &[Signature] = &[$(Signature {
            name: stringify!($name),
            doc: &[$doc],
            parameters: &[
                Parameter { name: "out", forms: as_buffer },
                $(Parameter { name: stringify!($operand), forms: as_operand }),+
            ],
            returns: || "()".to_owned(),
        }),*];

        /// In the order of [`BULK_SIGNATURES`].
        pub const KERNELS: &[Kernel] = &[$(Kernel {
            run: |out, [$($operand,)+ ..]| {
                for (slot, index) in out.iter_mut().zip(0..BLOCK) {
                    $(let $operand = $operand[index];)+
                    let result: f64 = $formula;
                    *slot = (result as f32).to_le_bytes();
                }
            },
            numbers_per_step: $per_step,
        }),*];
    };
}

declare! {
    /// `a`
    #[per_step = 8]
    copy(a) = a;

    /// `a + b`
    #[per_step = 8]
    add(a, b) = a + b;

    /// `a - b`
    #[per_step = 8]
    sub(a, b) = a - b;

    /// `a * b`
    #[per_step = 8]
    mul(a, b) = a * b;

    /// `a / b`
    #[per_step = 8]
    div(a, b) = a / b;

    /// `a % b`
    #[per_step = 4]
    mod(a, b) = a - floor(a / b) * b;

    /// `a * b + c`
    #[per_step = 8]
    mulAdd(a, b, c) = a * b + c;

    /// `math.min(a, b)`
    #[per_step = 8]
    min(a, b) = if b < a { b } else { a };

    /// `math.max(a, b)`
    #[per_step = 8]
    max(a, b) = if b > a { b } else { a };

    /// `if test > 0 then a else b`
    #[per_step = 8]
    select(test, a, b) = if test > 0.0 { a } else { b };

    /// `math.abs(a)`
    #[per_step = 8]
    abs(a) = a.abs();

    /// `math.floor(a)`
    #[per_step = 8]
    floor(a) = floor(a);

    /// `math.sqrt(a)`
    #[per_step = 4]
    sqrt(a) = a.sqrt();

    /// `math.sin(a)`
    #[per_step = 1]
    sin(a) = libm::sin(a);

    /// `math.cos(a)`
    #[per_step = 1]
    cos(a) = libm::cos(a);
}

/// `f64::floor` is a call on plain x86-64, and this becomes vector instructions.
#[inline]
fn floor(number: f64) -> f64 {
    /// From here on every `f64` is whole, so adding it rounds.
    const WHOLE: f64 = (1u64 << 52) as f64;
    let nearest = (number.abs() + WHOLE - WHOLE).copysign(number);
    let below = nearest - if nearest > number { 1.0 } else { 0.0 };
    if number.abs() < WHOLE { below } else { number }
}
