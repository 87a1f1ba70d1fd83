//! Finding the nearest target on the play plane: along a sorted line, or in a k-d tree once that is slow.
//!
//! Which of several equally near targets is found is part of the rules. With all targets in a line from
//! left to right, it is the one that is fewest places from the seeker, and of two such the left one.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec3Swizzles};
use voxcade_defs::EntityId;

/// The most targets in a node that is not split.
const LEAF_SIZE: usize = 16;
/// About what the tree costs to build for each target, and to search, in steps along the line.
const BUILD_STEPS: usize = 40;
const SEARCH_STEPS: usize = 60;

pub struct Targets {
    /// From left to right.
    line: Vec<(EntityId, Vec3)>,
    /// The steps that searches along the line may yet take before the tree would have been cheaper.
    credit: usize,
    tree: Option<Tree>,
}

/// A target's place in the line, and on the play plane.
#[derive(Clone, Copy)]
struct Point {
    place: u32,
    position: Vec2,
}

struct Node {
    low: Vec2,
    high: Vec2,
    first_place: u32,
    last_place: u32,
    content: Content,
}

enum Content {
    Points(Range<usize>),
    Children([usize; 2]),
}

struct Tree {
    points: Vec<Point>,
    /// The root is the last.
    nodes: Vec<Node>,
}

/// How good a find is: the squared distance, and below it the tie-break. Less is better.
type Score = u64;

/// The bits of floats that are not negative are in the same order as the floats.
fn score(distance_squared: f32, tie_break: u32) -> Score {
    u64::from(distance_squared.to_bits()) << 32 | u64::from(tie_break)
}

struct Search<'a> {
    line: &'a [(EntityId, Vec3)],
    seeker: EntityId,
    from: Vec2,
    /// The first place in the line that is not left of the seeker.
    own_place: u32,
    best: Score,
    found: Option<Vec3>,
}

impl Targets {
    pub fn new(mut line: Vec<(EntityId, Vec3)>) -> Self {
        line.sort_by(|(_, a), (_, b)| a.x.total_cmp(&b.x));
        Self { credit: BUILD_STEPS * line.len(), line, tree: None }
    }

    /// The position of the nearest target within `range`, other than the seeker itself.
    pub fn nearest(&mut self, seeker: EntityId, from: Vec3, range: f32) -> Option<Vec3> {
        let own_place = self.line.partition_point(|(_, at)| at.x < from.x);
        if let Some(tree) = &self.tree {
            let mut search = Search {
                line: &self.line,
                seeker,
                from: from.xz(),
                own_place: own_place as u32,
                best: score(range * range, u32::MAX),
                found: None,
            };
            search.visit(tree, tree.nodes.len() - 1);
            return search.found;
        }
        let (found, steps) = search_line(&self.line, own_place, seeker, from, range);
        match (self.credit + SEARCH_STEPS).checked_sub(steps) {
            Some(credit) => self.credit = credit,
            None => self.tree = Some(Tree::new(&self.line)),
        }
        found
    }
}

/// Looks outwards to both sides, until the gap in X alone is too much. Also returns the steps that it took.
fn search_line(
    line: &[(EntityId, Vec3)],
    own_place: usize,
    seeker: EntityId,
    from: Vec3,
    range: f32,
) -> (Option<Vec3>, usize) {
    let (left, right) = line.split_at(own_place);
    let mut found = None;
    let mut least = (range * range).next_up();
    let mut steps = 0;
    let mut is_open = true;
    while is_open {
        is_open = false;
        for &(id, position) in left.iter().nth_back(steps).into_iter().chain(right.get(steps)) {
            let apart = (position - from).xz();
            is_open |= apart.x * apart.x < least;
            if id != seeker && apart.length_squared() < least {
                found = Some(position);
                least = apart.length_squared();
            }
        }
        steps += 1;
    }
    (found, steps)
}

impl Tree {
    fn new(line: &[(EntityId, Vec3)]) -> Self {
        let points =
            line.iter().zip(0..).map(|((_, at), place)| Point { place, position: at.xz() }).collect();
        let mut tree = Self { points, nodes: Vec::new() };
        tree.add_node(0..line.len());
        tree
    }

    /// Adds the node of some points and those beneath it, and returns its index.
    fn add_node(&mut self, range: Range<usize>) -> usize {
        let points = &mut self.points[range.clone()];
        let content = Content::Points(range.clone());
        let mut node =
            Node { low: Vec2::MAX, high: Vec2::MIN, first_place: u32::MAX, last_place: 0, content };
        for point in points.iter() {
            node.low = node.low.min(point.position);
            node.high = node.high.max(point.position);
            node.first_place = node.first_place.min(point.place);
            node.last_place = node.last_place.max(point.place);
        }
        if points.len() > LEAF_SIZE {
            let half = points.len() / 2;
            let size = node.high - node.low;
            // By place rather than by X, so that a search can pass over most of a heap on one spot.
            if size.x >= size.y {
                points.select_nth_unstable_by_key(half, |point| point.place);
            } else {
                points.select_nth_unstable_by(half, |a, b| a.position.y.total_cmp(&b.position.y));
            }
            let middle = range.start + half;
            node.content =
                Content::Children([self.add_node(range.start..middle), self.add_node(middle..range.end)]);
        }
        self.nodes.push(node);
        self.nodes.len() - 1
    }
}

impl Search<'_> {
    fn score(&self, position: Vec2, place: u32) -> Score {
        let tie_break = if place < self.own_place {
            2 * (self.own_place - 1 - place)
        } else {
            2 * (place - self.own_place) + 1
        };
        score((position - self.from).length_squared(), tie_break)
    }

    /// No target in `node` is better than this.
    fn bound(&self, node: &Node) -> Score {
        let position = self.from.max(node.low).min(node.high);
        let place = self.own_place.saturating_sub(1).max(node.first_place).min(node.last_place);
        self.score(position, place)
    }

    fn visit(&mut self, tree: &Tree, node: usize) {
        match &tree.nodes[node].content {
            Content::Points(range) => {
                for index in range.clone() {
                    self.consider(tree.points[index]);
                }
            }
            Content::Children(children) => {
                let mut children = children.map(|child| (self.bound(&tree.nodes[child]), child));
                if children[1] < children[0] {
                    children.swap(0, 1);
                }
                for (bound, child) in children {
                    if bound < self.best {
                        self.visit(tree, child);
                    }
                }
            }
        }
    }

    #[inline]
    fn consider(&mut self, point: Point) {
        let score = self.score(point.position, point.place);
        if score < self.best {
            let (id, position) = self.line[point.place as usize];
            if id != self.seeker {
                self.best = score;
                self.found = Some(position);
            }
        }
    }
}
