//! The colours of a box of cells, kept in bricks of 8³ wherever there are any.

use glam::UVec3;

pub const BRICK_SIDE: u32 = 8;
pub const BRICK_CELLS: usize = 512;

/// X changes fastest and Z slowest.
pub type Brick = [u8; BRICK_CELLS];

pub struct Bricks {
    /// Bricks along each axis.
    pub counts: UVec3,
    /// For each brick, its place in `stored`. The first there is empty.
    pub places: Vec<u32>,
    pub stored: Vec<Brick>,
}

/// Where a cell is in its brick.
#[inline]
pub fn within_brick(cell: UVec3) -> usize {
    (cell % BRICK_SIDE).dot(UVec3::new(1, BRICK_SIDE, BRICK_SIDE * BRICK_SIDE)) as usize
}

/// Every point of a box, with X changing fastest and Z slowest.
pub fn points_in(size: UVec3) -> impl DoubleEndedIterator<Item = UVec3> + Clone {
    let row = move |y, z| (0..size.x).map(move |x| UVec3::new(x, y, z));
    (0..size.z).flat_map(move |z| (0..size.y).flat_map(move |y| row(y, z)))
}

impl Bricks {
    /// An empty box of at least this many cells.
    pub fn new(size: UVec3) -> Self {
        let counts = (size + BRICK_SIDE - 1) / BRICK_SIDE;
        Self { counts, places: vec![0; counts.element_product() as usize], stored: vec![[0; BRICK_CELLS]] }
    }

    /// Cells along each axis.
    #[inline]
    pub fn size(&self) -> UVec3 {
        self.counts * BRICK_SIDE
    }

    /// Where a brick is in `places`.
    #[inline]
    pub fn index(&self, brick: UVec3) -> usize {
        (brick.x + self.counts.x * (brick.y + self.counts.y * brick.z)) as usize
    }

    #[inline]
    pub fn get(&self, cell: UVec3) -> u8 {
        self.stored[self.places[self.index(cell / BRICK_SIDE)] as usize][within_brick(cell)]
    }

    pub fn set(&mut self, cell: UVec3, color: u8) {
        let index = self.index(cell / BRICK_SIDE);
        if self.places[index] == 0 {
            self.places[index] = self.stored.len() as u32;
            self.stored.push([0; BRICK_CELLS]);
        }
        self.stored[self.places[index] as usize][within_brick(cell)] = color;
    }

    /// The cells whose colour is `wanted`, and that colour.
    pub fn cells_of(&self, wanted: &[bool; 256]) -> impl Iterator<Item = (UVec3, u8)> {
        let bricks = points_in(self.counts).zip(&self.places).filter(|&(_, &place)| place != 0);
        let bricks = bricks.map(|(brick, &place)| (brick, &self.stored[place as usize]));
        let is_wanted = |color: u8| wanted[usize::from(color)];
        bricks.filter(move |(_, colors)| colors.iter().copied().any(is_wanted)).flat_map(
            move |(brick, colors)| {
                let cells = points_in(UVec3::splat(BRICK_SIDE)).map(move |cell| brick * BRICK_SIDE + cell);
                cells.zip(colors.iter().copied()).filter(move |&(_, color)| is_wanted(color))
            },
        )
    }
}
