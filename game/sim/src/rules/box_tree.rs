//! A tree of boxes, which finds those that meet another however they lie.

use std::ops::Range;

use super::area::Area;

/// The most boxes in a node that is not split.
const LEAF_SIZE: usize = 8;

pub struct BoxTree {
    /// Each padded box with its index, in the order of the leaves.
    boxes: Vec<(Area, u32)>,
    /// Each is followed by those beneath it.
    nodes: Vec<Node>,
}

struct Node {
    around: Area,
    /// Empty unless it is a leaf.
    boxes: Range<usize>,
    /// The first node that is not beneath it.
    next: usize,
}

impl BoxTree {
    pub fn new(areas: &[Area]) -> Self {
        let mut tree = Self { boxes: areas.iter().map(Area::padded).zip(0..).collect(), nodes: Vec::new() };
        tree.add_node(0..areas.len());
        tree
    }

    fn add_node(&mut self, range: Range<usize>) {
        let own = self.nodes.len();
        let boxes = &mut self.boxes[range.clone()];
        let around = Area::around(boxes.iter().map(|&(area, _)| area));
        let is_leaf = boxes.len() <= LEAF_SIZE;
        self.nodes.push(Node { around, boxes: if is_leaf { range.clone() } else { 0..0 }, next: own + 1 });
        if is_leaf {
            return;
        }
        let middle_of = |area: &Area| area.low + area.high;
        let spread =
            Area::around(boxes.iter().map(|(area, _)| Area { low: middle_of(area), high: middle_of(area) }));
        let axis = usize::from(spread.size().y > spread.size().x);
        let half = boxes.len() / 2;
        boxes
            .select_nth_unstable_by(half, |(a, _), (b, _)| middle_of(a)[axis].total_cmp(&middle_of(b)[axis]));
        self.add_node(range.start..range.start + half);
        self.add_node(range.start + half..range.end);
        self.nodes[own].next = self.nodes.len();
    }

    /// Adds the boxes that may touch `area` to `found`. It gives up, with false, once those are more than `most`.
    pub fn meeting(&self, area: Area, most: usize, found: &mut Vec<u32>) -> bool {
        let area = area.padded();
        let mut place = 0;
        while let Some(node) = self.nodes.get(place) {
            if !node.around.meets(&area) {
                place = node.next;
                continue;
            }
            let meeting = self.boxes[node.boxes.clone()].iter().filter(|(own, _)| own.meets(&area));
            found.extend(meeting.map(|&(_, index)| index));
            if found.len() > most {
                return false;
            }
            place += 1;
        }
        true
    }
}
