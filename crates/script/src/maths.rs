//! The functions of `math` whose last bit differs from one C library to the next. Ours come from `libm`.

use crate::arctangent::nearest_atan2;

/// A function of one number, or of two where the second may be left out.
pub type Function = fn(f64, Option<f64>) -> f64;

// Three of Luau's functions give other bits on other targets. Replays depend on those of x86-64 Linux, so there
// they stay as they are, and `core.luau` has stand-ins for the targets that would differ.

/// Whether Luau's machine code fuses the product and the sum of `math.lerp` and `vector.lerp`.
fn fuses_lerps() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("fma");
    #[cfg(not(target_arch = "x86_64"))]
    return cfg!(target_vendor = "apple");
}

/// Whether `vector.angle` is already that of GNU's C library on x86-64.
const HAS_GNU_ANGLES: bool = cfg!(all(target_arch = "x86_64", target_os = "linux", target_env = "gnu"));

/// Something that a stand-in is made of.
pub type Part = fn(f64, f64, f64) -> f64;

/// Those of the stand-ins that this target needs.
pub fn parts() -> Vec<(&'static str, Part)> {
    let mut parts = Vec::<(_, Part)>::new();
    if !fuses_lerps() {
        parts.push(("fma", libm::fma));
        parts.push(("fmaf", |a, b, c| libm::fmaf(a as f32, b as f32, c as f32).into()));
    }
    if !HAS_GNU_ANGLES {
        parts.push(("angle", |y, x, sign| nearest_atan2(y, x) * sign));
    }
    parts
}

/// What the compiler must not turn into direct calls of Luau's own.
pub fn builtins() -> Vec<String> {
    let mut names = Vec::from(FUNCTIONS.map(|(name, _)| format!("math.{name}")));
    if !fuses_lerps() {
        names.extend(["math.lerp".to_owned(), "vector.lerp".to_owned()]);
    }
    names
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
