//! Directions: frames around a normal, and even numbers turned into points and directions.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};

/// Three axes at right angles. Within it, the normal is Z.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    tangent: Vec3,
    bitangent: Vec3,
    pub normal: Vec3,
}

impl Frame {
    pub fn around(normal: Vec3) -> Self {
        let (tangent, bitangent) = normal.any_orthonormal_pair();
        Self { tangent, bitangent, normal }
    }

    #[inline]
    pub fn local(&self, direction: Vec3) -> Vec3 {
        Vec3::new(direction.dot(self.tangent), direction.dot(self.bitangent), direction.dot(self.normal))
    }

    #[inline]
    pub fn world(&self, direction: Vec3) -> Vec3 {
        self.tangent * direction.x + self.bitangent * direction.y + self.normal * direction.z
    }
}

/// The point that is this share of the way round a circle. A series is much quicker than `libm`.
#[inline]
pub fn on_circle(share: f32) -> Vec2 {
    let half = (share - 0.5) * PI;
    let square = half * half;
    let sin = half
        * (1.0
            - square
                * (0.166_666_57 - square * (8.333_025e-3 - square * (1.980_741e-4 - square * 2.601_9e-6))));
    let cos = 1.0
        - square * (0.499_999_3 - square * (4.166_401e-2 - square * (1.385_663e-3 - square * 2.319_4e-5)));
    Vec2::new(cos * cos - sin * sin, 2.0 * sin * cos)
}

/// A point of the unit disc, spread evenly.
#[inline]
pub fn in_disc(random: Vec2) -> Vec2 {
    on_circle(random.y) * random.x.sqrt()
}

/// A direction above Z = 0, with a density of its Z over π.
#[inline]
pub fn by_cosine(random: Vec2) -> Vec3 {
    in_disc(random).extend((1.0 - random.x).sqrt())
}

/// A direction spread evenly over the cap of the sphere that reaches `depth` down from Z = 1.
#[inline]
pub fn in_cap(random: Vec2, depth: f32) -> Vec3 {
    let drop = random.x * depth;
    let radius = (drop * (2.0 - drop)).max(0.0).sqrt();
    (on_circle(random.y) * radius).extend(1.0 - drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_series_follows_the_circle() {
        for step in 0..=1000 {
            let share = step as f32 / 1000.0;
            let exact = Vec2::from_angle((share - 0.5) * 2.0 * PI);
            assert!(on_circle(share).distance(exact) < 2e-5, "{share}: {}", on_circle(share).distance(exact));
        }
    }
}
