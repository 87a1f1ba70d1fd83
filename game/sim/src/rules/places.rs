//! Circles that are searched by their place.

use glam::Vec2;
use voxcade_defs::EntityId;

use super::area::Area;
use super::box_tree::BoxTree;

/// Searches that look at every circle before a tree is worth building.
const PLAIN_SEARCHES: usize = 16;

#[derive(Clone, Copy)]
pub struct Circle {
    pub id: EntityId,
    pub mask: u32,
    pub middle: Vec2,
    pub radius: f32,
}

pub struct Places {
    circles: Vec<Circle>,
    searches: usize,
    tree: Option<BoxTree>,
    found: Vec<u32>,
}

impl Places {
    pub fn new(circles: Vec<Circle>) -> Self {
        Self { found: (0..circles.len() as u32).collect(), circles, searches: 0, tree: None }
    }

    /// Those that may touch `area`, in the order that they were given.
    pub fn near(&mut self, area: Area) -> impl Iterator<Item = Circle> {
        self.searches += 1;
        if self.searches > PLAIN_SEARCHES {
            let tree = self.tree.get_or_insert_with(|| {
                let area = |own: &Circle| Area::swept(own.middle, own.middle, own.radius.abs());
                BoxTree::new(&Vec::from_iter(self.circles.iter().map(area)))
            });
            self.found.clear();
            tree.meeting(area, usize::MAX, &mut self.found);
            self.found.sort_unstable();
        }
        self.found.iter().map(|&index| self.circles[index as usize])
    }
}
