//! The keys that declare a table. The doc comments are the text of the reference page and the schema.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use voxcade_defs::{Choice, Name, Record, TextOr};

/// A table of your own, such as items or dialogue. Without `fields`, it adds rows to a table that another
/// file or a base pack declares.
#[derive(Clone, Debug, Record)]
pub struct Table {
    /// The fields of a row, in order: each a type, or a type with more keys.
    pub fields: BTreeMap<String, TextOr<TypeName, TableField>>,
    /// The field that names each row. By default it is `id`, or else the first.
    pub key: Name,
    /// The path of a `.csv`, `.tsv`, `.xlsx`, `.ods` or `.json` file under the source folder, or a list of
    /// such paths and of rows. A path may hold `*`.
    pub rows: TextOr<Name, Vec<Value>>,
    /// The sheet of each workbook, or a list of sheets. By default it is the first.
    pub sheet: TextOr<Name, Vec<Name>>,
    /// The decimal mark in its CSV and TSV files. Without it either is read, and `1,234` is an error.
    pub decimal: Option<DecimalMark>,
    /// In a mod, whether to drop the rows of the base's table.
    pub replace: bool,
}

/// A field of a table's rows.
#[derive(Clone, Debug, Record)]
pub struct TableField {
    /// What it holds.
    #[field(required)]
    pub r#type: TypeName,
    /// The words of an `enum`.
    pub values: Vec<Name>,
    /// The table of a `ref`.
    pub table: Name,
    /// The items of a `list`. The list's `values`, `table`, `fields`, `size`, `min`, `max` and `pattern` are
    /// for its items.
    pub of: Option<TextOr<TypeName, TableField>>,
    /// The fields of a `record`, in order.
    pub fields: BTreeMap<String, TextOr<TypeName, TableField>>,
    /// How many numbers a `vector` has. By default it is 3.
    #[field(range = 2..=4)]
    pub size: Option<u32>,
    /// What an empty cell stands for.
    pub default: Value,
    /// Whether an empty cell is `null`.
    pub optional: bool,
    /// Whether empty text or an empty list is an error.
    pub required: bool,
    /// Whether two rows with the same value are an error. In a list, whether an item that repeats is.
    pub unique: bool,
    /// The least for a number, or for each number of a vector.
    #[field(range = -1e15..=1e15)]
    pub min: Option<f64>,
    /// The most for a number, or for each number of a vector.
    #[field(range = -1e15..=1e15)]
    pub max: Option<f64>,
    /// A regular expression that a string must match as a whole, unless it is empty.
    pub pattern: Option<Name>,
}

/// The type of a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Choice)]
pub enum TypeName {
    /// Text.
    String,
    /// A whole number.
    Int,
    /// Any number.
    Float,
    /// True or false.
    Bool,
    /// One of its `values`.
    Enum,
    /// Such as `#ff8800`.
    Color,
    /// The same as `color`.
    Colour,
    /// Two to four numbers.
    Vector,
    /// Any number of what `of` says.
    List,
    /// Has `fields` of its own.
    Record,
    /// The key of a row of its `table`.
    Ref,
    /// The name of a model.
    Model,
    /// The name of a sprite.
    Sprite,
    /// The name of a font.
    Font,
    /// The name of a sound or a piece of music.
    Sound,
    /// The name of a script.
    Script,
    /// The name of a prefab.
    Prefab,
    /// The name of a level.
    Level,
    /// The name of a bullet pattern.
    Pattern,
    /// The name of a path.
    Path,
}

/// What stands before the fraction of a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Choice, Serialize, Deserialize)]
pub enum DecimalMark {
    /// As in 1,234.5.
    Point,
    /// As in 1.234,5.
    Comma,
}
