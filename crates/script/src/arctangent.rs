//! The `atan2` that is nearest to the true angle, which GNU's C library nearly always gives too.

/// Terms of the two series. The next would be under 2⁻¹⁰⁰ for an angle of π.
const TERMS: u32 = 44;

/// A number as the sum of two, for twice the precision.
#[derive(Clone, Copy)]
struct Wide {
    high: f64,
    low: f64,
}

impl Wide {
    fn of(high: f64) -> Self {
        Self { high, low: 0.0 }
    }

    /// `a + b` with nothing lost.
    fn sum(a: f64, b: f64) -> Self {
        let high = a + b;
        let of_b = high - a;
        Self { high, low: (a - (high - of_b)) + (b - of_b) }
    }

    fn plus(self, other: Self) -> Self {
        let sum = Self::sum(self.high, other.high);
        Self::sum(sum.high, sum.low + self.low + other.low)
    }

    fn times(self, factor: f64) -> Self {
        let high = self.high * factor;
        Self::sum(high, libm::fma(self.high, factor, -high) + self.low * factor)
    }

    fn over(self, divisor: f64) -> Self {
        let high = self.high / divisor;
        Self::sum(high, (libm::fma(-high, divisor, self.high) + self.low) / divisor)
    }
}

/// For numbers within the range of `f32`.
pub fn nearest_atan2(y: f64, x: f64) -> f64 {
    let angle = libm::atan2(y, x);
    if y == 0.0 || !x.is_finite() || !y.is_finite() {
        return angle;
    }
    let mut sine = Wide::of(0.0);
    let mut cosine = Wide::of(0.0);
    let mut term = Wide::of(1.0);
    for power in (0..TERMS).step_by(2) {
        cosine = cosine.plus(term);
        term = term.times(angle).over(f64::from(power + 1));
        sine = sine.plus(term);
        term = term.times(-angle).over(f64::from(power + 2));
    }
    // Turned back by the angle, the point is off the X axis by the angle's error.
    let aside = cosine.times(y).plus(sine.times(-x)).high;
    angle + aside / (x * cosine.high + y * sine.high)
}
