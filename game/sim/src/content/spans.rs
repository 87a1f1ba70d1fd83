//! A collider's cells as stretches along X, so that work on them grows with its surface and not with its box.

use std::ops::Range;

use voxcade_voxel::Grid;

/// Filled cells of one part, side by side in one row, as indices into the collider's grid.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub start: usize,
    pub end: usize,
    pub part: u16,
    /// Which of the undamaged model's separate pieces it is in.
    pub island: usize,
}

impl Span {
    pub fn cells(&self) -> Range<usize> {
        self.start..self.end
    }
}

/// Spans in rising order, with no cell in two.
#[derive(Clone, Debug, Default)]
pub struct Spans(pub Vec<Span>);

impl Spans {
    /// The filled cells of `grid`. `parts` has the part of each.
    pub fn new(grid: &Grid, parts: &[u16]) -> Self {
        let mut spans = Self::default();
        for (index, &part) in parts.iter().enumerate().filter(|&(index, _)| grid.cells()[index] != 0) {
            match spans.0.last_mut() {
                Some(last) if last.end == index && last.part == part && index % grid.size()[0] != 0 => {
                    last.end += 1
                }
                _ => spans.0.push(Span { start: index, end: index + 1, part, island: 0 }),
            }
        }
        let islands = spans.piece_numbers(grid.size());
        for (span, island) in spans.0.iter_mut().zip(islands) {
            span.island = island;
        }
        spans
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|span| span.end - span.start).sum()
    }

    pub fn cells(&self) -> impl Iterator<Item = usize> + Clone {
        self.0.iter().flat_map(Span::cells)
    }

    /// Whether it has any of `cells`.
    pub fn meets(&self, cells: Range<usize>) -> bool {
        self.0
            .get(self.0.partition_point(|span| span.end <= cells.start))
            .is_some_and(|span| span.start < cells.end)
    }

    /// The part that has the cell with this index.
    pub fn part_at(&self, index: usize) -> Option<usize> {
        let span = self.0.get(self.0.partition_point(|span| span.end <= index))?;
        (span.start <= index).then_some(span.part.into())
    }

    /// What is left when `gaps`, which rise, are taken out.
    pub fn without(&self, gaps: impl IntoIterator<Item = Range<usize>>) -> Self {
        let mut left = Vec::with_capacity(self.0.len());
        let mut gaps = gaps.into_iter().peekable();
        for &span in &self.0 {
            let mut start = span.start;
            while start < span.end {
                while gaps.next_if(|gap| gap.end <= start).is_some() {}
                let gap = gaps.peek().cloned().unwrap_or(span.end..span.end);
                let end = gap.start.min(span.end);
                if start < end {
                    left.push(Span { start, end, ..span });
                }
                start = gap.end.max(end);
            }
        }
        Self(left)
    }

    /// The groups of cells that touch face to face in a grid of `size`, in the order of their first cells.
    pub fn pieces(&self, size: [usize; 3]) -> Vec<Self> {
        let mut pieces = Vec::<Self>::new();
        for (&span, number) in self.0.iter().zip(self.piece_numbers(size)) {
            pieces.resize_with(pieces.len().max(number + 1), Self::default);
            pieces[number].0.push(span);
        }
        pieces
    }

    /// By union-find, in which each span points to an earlier one of its piece or to itself.
    fn piece_numbers(&self, [width, height, _]: [usize; 3]) -> Vec<usize> {
        let mut links: Vec<usize> = (0..self.0.len()).collect();
        // For each axis, the first span that can still touch one that is to come.
        let mut behind = [0; 3];
        for (number, span) in self.0.iter().enumerate() {
            let x = span.start % width;
            let row = span.start / width;
            for (axis, (place, step)) in
                [(x, 1), (row % height, width), (row / height, width * height)].into_iter().enumerate()
            {
                if place == 0 {
                    continue;
                }
                while self.0[behind[axis]].end + step <= span.start {
                    behind[axis] += 1;
                }
                for other in (behind[axis]..number).take_while(|&other| self.0[other].start + step < span.end)
                {
                    let [a, b] = [number, other].map(|member| root(&mut links, member));
                    links[a.max(b)] = a.min(b);
                }
            }
        }
        let mut count = 0;
        for number in 0..links.len() {
            let is_first = links[number] == number;
            links[number] = if is_first { count } else { links[links[number]] };
            count += usize::from(is_first);
        }
        links
    }
}

fn root(links: &mut [usize], mut member: usize) -> usize {
    while links[member] != member {
        links[member] = links[links[member]];
        member = links[member];
    }
    member
}
