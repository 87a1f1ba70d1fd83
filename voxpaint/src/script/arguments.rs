//! The types of the arguments of `vox`.

use std::ops::RangeInclusive;

use voxcade_defs::Color;
use voxcade_script::{Argument, Arguments, CallError, Datum, LuauType, words};
use voxcade_voxel::{Cell, Face, MAX_SIDE, Rotation};

use crate::editor::{Boolean, Edge, Editor, MaterialSetting, Mode, OverBudget, Refusal, SortKey};

const MAX_NUMBER: f64 = 1e5;

/// The types that the declarations below refer to by name.
pub const TYPE_ALIASES: &str = "--- A vector, or a list of three numbers. Z is up.
export type Point = vector | { number }
--- A palette index, or a colour such as \"#ff8800\".
export type Color = number | string
";

impl From<Refusal> for CallError {
    fn from(refusal: Refusal) -> Self {
        Self::refused(refusal)
    }
}

impl From<OverBudget> for CallError {
    fn from(over: OverBudget) -> Self {
        Self::refused(over)
    }
}

/// A point may be three numbers, a `vector` or a list of three, so vectors and lists stand for their items.
pub fn spread(values: Vec<Datum>) -> Vec<Datum> {
    if !values.iter().any(|value| matches!(value, Datum::Vector(_) | Datum::List(_))) {
        return values;
    }
    let mut spread = Vec::new();
    for value in values {
        match value {
            Datum::Vector(vector) => spread.extend(vector.map(|coordinate| Datum::Number(coordinate.into()))),
            Datum::List(items) if !items.is_empty() => spread.extend(items),
            other => spread.push(other),
        }
    }
    spread
}

pub fn number_within(arguments: &mut Arguments, range: RangeInclusive<f64>) -> Result<f64, CallError> {
    let wanted = format_args!("a number from {} to {}", range.start(), range.end());
    arguments.take(wanted, |value| match value {
        Datum::Number(number) if range.contains(number) => Some(*number),
        _ => None,
    })
}

macro_rules! luau_types {
    ($($type:ty: $luau:literal,)*) => {$(
        impl LuauType for $type {
            fn luau_type() -> String {
                $luau.to_owned()
            }
        }
    )*};
}

luau_types! {
    Number: "number",
    Length: "number",
    Radius: "number",
    Share: "number",
    Index: "number",
    Point: "Point",
    Factors: "Point",
    Rgb: "string",
    AnyColor: "Color",
    ColorOrEmpty: "Color",
}

pub struct Number(pub f32);

impl Argument for Number {
    fn read(arguments: &mut Arguments) -> Result<Self, CallError> {
        Ok(Self(number_within(arguments, -MAX_NUMBER..=MAX_NUMBER)? as f32))
    }
}

/// From 1 to the side of a part.
pub struct Length(pub i32);

impl Argument for Length {
    fn read(arguments: &mut Arguments) -> Result<Self, CallError> {
        Ok(Self(number_within(arguments, 1.0..=MAX_SIDE as f64)? as i32))
    }
}

/// Of a ball that fits a part.
pub struct Radius(pub i32);

impl Argument for Radius {
    fn read(arguments: &mut Arguments) -> Result<Self, CallError> {
        Ok(Self(number_within(arguments, 0.0..=((MAX_SIDE - 1) / 2) as f64)? as i32))
    }
}

/// From 0 to 1, as a byte.
pub struct Share(pub u8);

impl Argument for Share {
    fn read(arguments: &mut Arguments) -> Result<Self, CallError> {
        Ok(Self((number_within(arguments, 0.0..=1.0)? * 255.0 + 0.5) as u8))
    }
}

/// From 1 to 255, as the entries of a palette are.
pub struct Index(pub u8);

impl Argument for Index {
    fn read(arguments: &mut Arguments) -> Result<Self, CallError> {
        Ok(Self(number_within(arguments, 1.0..=255.0)? as u8))
    }
}

pub struct Point(pub [f32; 3]);

impl Point {
    /// The cell that it is in.
    pub fn cell(&self) -> Cell {
        self.0.map(|coordinate| coordinate.floor() as i32)
    }
}

impl Argument for Point {
    fn read(arguments: &mut Arguments) -> Result<Self, CallError> {
        let Number(x) = arguments.read()?;
        let Number(y) = arguments.read()?;
        let Number(z) = arguments.read()?;
        Ok(Self([x, y, z]))
    }

    fn forms(name: &str) -> Vec<Vec<String>> {
        let numbers = ["X", "Y", "Z"].map(|axis| format!("{name}{axis}: number"));
        vec![vec![format!("{name}: Point")], numbers.into()]
    }
}

/// One for each axis. Any that is left out is the same as the first.
pub struct Factors(pub [f32; 3]);

impl Argument for Factors {
    fn read(arguments: &mut Arguments) -> Result<Self, CallError> {
        let Number(x) = arguments.read()?;
        let Number(y) = arguments.read::<Option<Number>>()?.unwrap_or(Number(x));
        let Number(z) = arguments.read::<Option<Number>>()?.unwrap_or(Number(x));
        Ok(Self([x, y, z]))
    }

    fn forms(name: &str) -> Vec<Vec<String>> {
        let numbers = ["x: number", "y: number?", "z: number?"].map(str::to_owned);
        vec![numbers.into(), vec![format!("{name}: Point")]]
    }
}

pub struct Rgb(pub [u8; 3]);

impl Argument for Rgb {
    fn read(arguments: &mut Arguments) -> Result<Self, CallError> {
        arguments.take("a colour such as \"#ff8800\"", |value| match value {
            Datum::Text(text) => Color::parse(text).map(|Color([r, g, b, _])| Self([r, g, b])),
            _ => None,
        })
    }
}

pub enum AnyColor {
    Index(Index),
    Rgb(Rgb),
}

impl AnyColor {
    /// Its palette entry. A colour that the palette lacks is added to it.
    pub fn entry(self, editor: &mut Editor) -> Result<u8, Refusal> {
        match self {
            Self::Index(Index(index)) => Ok(index),
            Self::Rgb(Rgb(rgb)) => Ok(editor.find_colors(&[rgb])?[0]),
        }
    }
}

impl Argument for AnyColor {
    fn read(arguments: &mut Arguments) -> Result<Self, CallError> {
        match arguments.peek() {
            Datum::Text(_) => arguments.read().map(Self::Rgb),
            _ => arguments.read().map(Self::Index),
        }
    }
}

/// A colour, or 0 for an empty cell.
pub struct ColorOrEmpty(pub Option<AnyColor>);

impl Argument for ColorOrEmpty {
    fn read(arguments: &mut Arguments) -> Result<Self, CallError> {
        if *arguments.peek() == Datum::Number(0.0) {
            arguments.take_any();
            return Ok(Self(None));
        }
        Ok(Self(Some(arguments.read()?)))
    }
}

pub struct Axis(pub usize);
words!(Axis { "x" => Axis(0), "y" => Axis(1), "z" => Axis(2) });

/// The rotation by a number of quarter turns, by default one.
pub fn turn(axis: Axis, quarter_turns: Option<Number>) -> Rotation {
    let Number(quarters) = quarter_turns.unwrap_or(Number(1.0));
    let mut rotation = Rotation::IDENTITY;
    for _ in 0..(quarters as i32).rem_euclid(4) {
        rotation = rotation * Rotation::quarter_turn(axis.0);
    }
    rotation
}

pub struct Side(pub Face);
words!(Side {
    "+x" => Side(Face::PosX),
    "-x" => Side(Face::NegX),
    "+y" => Side(Face::PosY),
    "-y" => Side(Face::NegY),
    "+z" => Side(Face::PosZ),
    "-z" => Side(Face::NegZ),
});

#[derive(PartialEq)]
pub enum BrushShape {
    Ball,
    Cube,
}
words!(BrushShape { "ball" => BrushShape::Ball, "cube" => BrushShape::Cube });

words!(Mode { "add" => Mode::Add, "erase" => Mode::Erase, "paint" => Mode::Paint });

words!(MaterialSetting {
    "glow" => MaterialSetting::Glow,
    "glass" => MaterialSetting::Glass,
    "metal" => MaterialSetting::Metal,
    "roughness" => MaterialSetting::Roughness,
});

words!(SortKey { "hue" => SortKey::Hue, "brightness" => SortKey::Brightness, "use" => SortKey::Use });

words!(Edge { "low" => Edge::Low, "middle" => Edge::Middle, "high" => Edge::High });

words!(Boolean { "union" => Boolean::Union, "subtract" => Boolean::Subtract, "intersect" => Boolean::Intersect });
