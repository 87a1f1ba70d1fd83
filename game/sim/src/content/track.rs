//! Paths, as short straight pieces measured by length.

use glam::Vec3;
use voxcade_defs::Path;

/// Pieces between two points of a smooth path.
const PIECES: usize = 16;

#[derive(Clone, Copy)]
pub struct PathPoint {
    pub position: Vec3,
    /// The way that the path goes there.
    pub direction: Vec3,
}

pub struct Track {
    /// At least one: each point and its distance from the start.
    points: Vec<(f32, Vec3)>,
}

impl Track {
    pub fn new(path: &Path) -> Self {
        let count = path.points.len() as isize;
        let at = |index: isize| {
            let within = if path.closed { index.rem_euclid(count) } else { index.clamp(0, count - 1) };
            path.points[within as usize]
        };
        let mut points = vec![(0.0, path.points.first().copied().unwrap_or_default())];
        let pieces = if path.smooth { PIECES } else { 1 };
        for index in 0..count - isize::from(!path.closed) {
            let [before, from, to, after] = [-1, 0, 1, 2].map(|step| at(index + step));
            for piece in 1..=pieces {
                // Catmull-Rom.
                let t = piece as f32 / pieces as f32;
                let bend =
                    2.0 * before - 5.0 * from + 4.0 * to - after + t * (3.0 * (from - to) + after - before);
                let point = if piece == pieces { to } else { from + 0.5 * t * (to - before + t * bend) };
                let (distance, last) = points[points.len() - 1];
                if distance + last.distance(point) > distance {
                    points.push((distance + last.distance(point), point));
                }
            }
        }
        Self { points }
    }

    pub fn length(&self) -> f32 {
        self.points[self.points.len() - 1].0
    }

    /// The point at `distance`. Past the end it goes straight on.
    pub fn sample(&self, distance: f32) -> PathPoint {
        let end = self.points.partition_point(|point| point.0 < distance).max(1).min(self.points.len() - 1);
        let (reach, to) = self.points[end];
        let (_, from) = self.points[end.saturating_sub(1)];
        let direction = (to - from).normalize_or_zero();
        PathPoint { position: to + direction * (distance - reach), direction }
    }
}
