//! What a panel says.

#[derive(Default)]
pub struct Panel {
    pub heading: String,
    /// A rank, drawn very large.
    pub badge: String,
    pub lines: Vec<Line>,
    pub rows: Vec<Row>,
    pub selected: usize,
    /// Said of the selected row, or of the keys.
    pub hint: String,
    pub place: Place,
}

pub enum Line {
    Text(String),
    Golden(String),
    /// A line of a table, with the first cell on the left and the others on the right of their columns.
    Cells(Vec<String>),
    GoldenCells(Vec<String>),
}

#[derive(Default)]
pub struct Row {
    pub label: String,
    pub value: String,
    /// Whether left and right step the value.
    pub is_stepped: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Place {
    #[default]
    Middle,
    /// Beneath the logo, and beside the field if there is room.
    Low,
    /// On the right, or at the bottom of an upright picture, to leave room for what it speaks of.
    Aside,
}
