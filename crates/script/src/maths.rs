//! The functions of `math` whose last bit differs from one C library to the next. Ours come from `libm`.

/// A function of one number, or of two where the second may be left out.
pub type Function = fn(f64, Option<f64>) -> f64;

/// What the compiler must not turn into direct calls of the C library.
pub fn builtins() -> [String; 14] {
    FUNCTIONS.map(|(name, _)| format!("math.{name}"))
}

pub const FUNCTIONS: [(&str, Function); 14] = [
    ("sin", |x, _| libm::sin(x)),
    ("cos", |x, _| libm::cos(x)),
    ("tan", |x, _| libm::tan(x)),
    ("asin", |x, _| libm::asin(x)),
    ("acos", |x, _| libm::acos(x)),
    ("atan", |x, _| libm::atan(x)),
    ("atan2", |y, x| libm::atan2(y, x.unwrap_or(1.0))),
    ("sinh", |x, _| libm::sinh(x)),
    ("cosh", |x, _| libm::cosh(x)),
    ("tanh", |x, _| libm::tanh(x)),
    ("exp", |x, _| libm::exp(x)),
    ("log", |x, base| match base {
        None => libm::log(x),
        Some(2.0) => libm::log2(x),
        Some(10.0) => libm::log10(x),
        Some(base) => libm::log(x) / libm::log(base),
    }),
    ("log10", |x, _| libm::log10(x)),
    ("pow", |x, y| libm::pow(x, y.unwrap_or(f64::NAN))),
];
