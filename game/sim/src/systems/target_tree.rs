//! A k-d tree that finds the nearest target on the play plane.
//!
//! Which of several equally near targets is found is part of the rules. With all targets in a line from
//! left to right, it is the one that is fewest places from the seeker, and of two such the left one.

use glam::{Vec2, Vec3, Vec3Swizzles};
use voxcade_defs::EntityId;

use super::broad_phase::Area;

/// The most targets in a node that is not split.
const LEAF_SIZE: usize = 12;

#[derive(Clone, Copy)]
struct Target {
    id: EntityId,
    position: Vec3,
    /// In the line from left to right.
    place: usize,
}

#[derive(Clone, Copy, Default)]
struct Node {
    area: Area,
    first_place: usize,
    last_place: usize,
}

pub struct TargetTree {
    /// Each node has a stretch of these, and each of its children one half of that.
    targets: Vec<Target>,
    /// The children of node `n` are `2n + 1` and `2n + 2`.
    nodes: Vec<Node>,
    /// The X of each place in the line.
    line: Vec<f32>,
}

/// How good a find is. Less is better.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Score {
    distance_squared: f32,
    tie_break: usize,
}

struct Search {
    seeker: EntityId,
    from: Vec2,
    /// The first place in the line that is not left of the seeker.
    own_place: usize,
    best: Score,
    found: Option<Vec3>,
}

impl TargetTree {
    pub fn new(targets: impl Iterator<Item = (EntityId, Vec3)>) -> Self {
        let mut targets: Vec<_> = targets.map(|(id, position)| Target { id, position, place: 0 }).collect();
        targets.sort_by(|a, b| a.position.x.total_cmp(&b.position.x));
        for (place, target) in targets.iter_mut().enumerate() {
            target.place = place;
        }
        let line = targets.iter().map(|target| target.position.x).collect();
        let mut nodes = Vec::new();
        if targets.len() > LEAF_SIZE {
            build(&mut nodes, 0, &mut targets);
        }
        Self { targets, nodes, line }
    }

    /// The position of the nearest target within `range`, other than the seeker itself.
    pub fn nearest(&self, seeker: EntityId, from: Vec3, range: f32) -> Option<Vec3> {
        let mut search = Search {
            seeker,
            from: from.xz(),
            own_place: self.line.partition_point(|&x| x < from.x),
            best: Score { distance_squared: range * range, tie_break: usize::MAX },
            found: None,
        };
        search.visit(&self.nodes, 0, &self.targets);
        search.found
    }
}

fn build(nodes: &mut Vec<Node>, index: usize, targets: &mut [Target]) {
    let points = targets.iter().map(|target| target.position.xz());
    let area = Area::around(points.map(|point| Area { low: point, high: point }));
    let places = targets.iter().map(|target| target.place);
    let first_place = places.clone().min().unwrap_or(0);
    let last_place = places.max().unwrap_or(0);
    nodes.resize(nodes.len().max(index + 1), Node::default());
    nodes[index] = Node { area, first_place, last_place };
    if targets.len() <= LEAF_SIZE {
        return;
    }
    // A heap of targets on one spot is split by place, so that a search can pass over most of it.
    let middle = targets.len() / 2;
    if area.size().x >= area.size().y {
        targets.select_nth_unstable_by_key(middle, |target| target.place);
    } else {
        targets.select_nth_unstable_by(middle, |a, b| {
            a.position.z.total_cmp(&b.position.z).then(a.place.cmp(&b.place))
        });
    }
    let (low, high) = targets.split_at_mut(middle);
    build(nodes, 2 * index + 1, low);
    build(nodes, 2 * index + 2, high);
}

impl Search {
    fn tie_break(&self, place: usize) -> usize {
        if place < self.own_place {
            2 * (self.own_place - 1 - place)
        } else {
            2 * (place - self.own_place) + 1
        }
    }

    /// No target in `node` is better than this.
    fn bound(&self, node: &Node) -> Score {
        let nearest_point = self.from.max(node.area.low).min(node.area.high);
        let nearest_place = self.own_place.saturating_sub(1).clamp(node.first_place, node.last_place);
        Score {
            distance_squared: (nearest_point - self.from).length_squared(),
            tie_break: self.tie_break(nearest_place),
        }
    }

    fn visit(&mut self, nodes: &[Node], index: usize, targets: &[Target]) {
        if targets.len() <= LEAF_SIZE {
            for target in targets {
                self.consider(target);
            }
            return;
        }
        let (low, high) = targets.split_at(targets.len() / 2);
        let child = |index: usize, targets| (self.bound(&nodes[index]), index, targets);
        let mut children = [child(2 * index + 1, low), child(2 * index + 2, high)];
        if children[1].0 < children[0].0 {
            children.swap(0, 1);
        }
        for (bound, index, targets) in children {
            if bound < self.best {
                self.visit(nodes, index, targets);
            }
        }
    }

    #[inline]
    fn consider(&mut self, target: &Target) {
        let distance_squared = (target.position.xz() - self.from).length_squared();
        if distance_squared > self.best.distance_squared || target.id == self.seeker {
            return;
        }
        let score = Score { distance_squared, tie_break: self.tie_break(target.place) };
        if score < self.best {
            self.best = score;
            self.found = Some(target.position);
        }
    }
}
