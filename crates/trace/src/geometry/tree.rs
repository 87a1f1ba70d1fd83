//! Boxes around groups of parts, so that a ray meets only the parts near its way.

use std::ops::Range;

use glam::Vec3;

use super::part::Part;
use super::ray::Ray;
use crate::model::box_around;

/// A part's own test of its box is in vectors, and so is cheaper than a level more.
const LEAF_PARTS: usize = 3;

pub struct Node {
    pub bounds: [Vec3; 2],
    pub content: Content,
}

pub enum Content {
    Parts(Range<usize>),
    Halves(Box<[Node; 2]>),
}

impl Node {
    /// Sorts `parts`, the first of which has the index `first`, so that each leaf's lie together.
    pub fn over(parts: &mut [Part], first: usize) -> Self {
        let bounds = box_around(parts.iter().flat_map(|part| part.bounds));
        if parts.len() <= LEAF_PARTS {
            return Self { bounds, content: Content::Parts(first..first + parts.len()) };
        }
        let middle = |part: &Part| part.bounds[0].midpoint(part.bounds[1]);
        let [low, high] = box_around(parts.iter().map(middle));
        let axis = (high - low).max_position();
        parts.sort_by(|a, b| middle(a)[axis].total_cmp(&middle(b)[axis]));
        let half = parts.len() / 2;
        let (lower, upper) = parts.split_at_mut(half);
        let halves = [Self::over(lower, first), Self::over(upper, first + half)];
        Self { bounds, content: Content::Halves(Box::new(halves)) }
    }

    #[inline]
    pub fn meets(&self, ray: &Ray) -> bool {
        let [to_low, to_high] = self.bounds.map(|corner| (corner - ray.origin) / ray.direction);
        let near = to_low.min(to_high).max_element().max(0.0);
        near <= to_low.max(to_high).min_element().min(ray.far)
    }
}
