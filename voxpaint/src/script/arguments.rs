//! The arguments of a script's call.

use std::collections::VecDeque;

use voxcade_defs::Color;
use voxcade_script::Datum;
use voxcade_voxel::{Bounds, Cell, Face, MAX_SIDE};

use crate::{Editor, Refusal};

/// A point may be three numbers, a `vector` or a list of three, so those are spread out first.
pub struct Arguments(VecDeque<Datum>);

impl Arguments {
    pub fn new(values: Vec<Datum>) -> Self {
        let spread = |value: Datum| match value {
            Datum::Vector(vector) => vector.map(|c| Datum::Number(c.into())).into(),
            Datum::List(items) if !items.is_empty() => items,
            other => vec![other],
        };
        Self(values.into_iter().flat_map(spread).collect())
    }

    pub fn end(&self) -> Result<(), Refusal> {
        if self.0.iter().all(|value| *value == Datum::Nil) {
            Ok(())
        } else {
            Err("there are too many arguments".to_owned())
        }
    }

    fn take<T>(&mut self, wanted: &str, read: impl FnOnce(&Datum) -> Option<T>) -> Result<T, Refusal> {
        let value = self.0.pop_front().unwrap_or_default();
        read(&value).ok_or_else(|| match value {
            Datum::Number(number) => format!("expected {wanted}, got {number}"),
            Datum::Text(text) => format!("expected {wanted}, got {text:?}"),
            other => format!("expected {wanted}, got {}", other.type_name()),
        })
    }

    /// The next argument if there is one.
    pub fn maybe<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, Refusal>,
    ) -> Result<Option<T>, Refusal> {
        if self.0.pop_front_if(|value| *value == Datum::Nil).is_some() || self.0.is_empty() {
            Ok(None)
        } else {
            read(self).map(Some)
        }
    }

    pub fn within(&mut self, low: f64, high: f64) -> Result<f64, Refusal> {
        match self.0.front() {
            Some(&Datum::Number(number)) if (low..=high).contains(&number) => self.take("", |_| Some(number)),
            _ => self.take(&format!("a number from {low} to {high}"), |_| None),
        }
    }

    pub fn number(&mut self) -> Result<f32, Refusal> {
        self.within(-1e5, 1e5).map(|number| number as f32)
    }

    /// From 1 to the side of a part.
    pub fn length(&mut self) -> Result<i32, Refusal> {
        self.within(1.0, MAX_SIDE as f64).map(|number| number as i32)
    }

    /// From 0 to 1, as a byte.
    pub fn share(&mut self) -> Result<u8, Refusal> {
        self.within(0.0, 1.0).map(|share| (share * 255.0 + 0.5) as u8)
    }

    pub fn flag(&mut self) -> Result<bool, Refusal> {
        self.take("true or false", |value| if let Datum::Bool(flag) = value { Some(*flag) } else { None })
    }

    pub fn text(&mut self) -> Result<String, Refusal> {
        self.take("a string", |value| if let Datum::Text(text) = value { Some(text.clone()) } else { None })
    }

    /// The place of a word among `words`.
    pub fn word(&mut self, words: &[&str]) -> Result<usize, Refusal> {
        self.take(&format!("one of {words:?}"), |value| words.iter().position(|&word| *value == word.into()))
    }

    pub fn axis(&mut self) -> Result<usize, Refusal> {
        self.word(&["x", "y", "z"])
    }

    pub fn face(&mut self) -> Result<Face, Refusal> {
        self.word(&["+x", "-x", "+y", "-y", "+z", "-z"]).map(|index| Face::ALL[index])
    }

    pub fn point(&mut self) -> Result<[f32; 3], Refusal> {
        Ok([self.number()?, self.number()?, self.number()?])
    }

    pub fn cell(&mut self) -> Result<Cell, Refusal> {
        Ok(self.point()?.map(|c| c.floor() as i32))
    }

    /// Two corners of a box that is no larger than a part.
    pub fn corners(&mut self) -> Result<[Cell; 2], Refusal> {
        let (a, b) = (self.cell()?, self.cell()?);
        if Bounds::between(a, b).size().iter().all(|&side| side as usize <= MAX_SIDE) {
            Ok([a, b])
        } else {
            Err(format!("a part is at most {MAX_SIDE} cells a side"))
        }
    }

    pub fn bounds(&mut self) -> Result<Bounds, Refusal> {
        self.corners().map(|[a, b]| Bounds::between(a, b))
    }

    pub fn rgb(&mut self) -> Result<[u8; 3], Refusal> {
        let parse = |value: &Datum| if let Datum::Text(text) = value { Color::parse(text) } else { None };
        self.take("a colour such as \"#ff8800\"", parse).map(|Color([r, g, b, _])| [r, g, b])
    }

    pub fn index(&mut self) -> Result<u8, Refusal> {
        self.within(1.0, 255.0).map(|index| index as u8)
    }

    /// A palette index, or a colour, which is found in the palette or added to it.
    pub fn color(&mut self, editor: &mut Editor) -> Result<u8, Refusal> {
        if matches!(self.0.front(), Some(Datum::Text(_))) {
            Ok(editor.find_colors(&[self.rgb()?])[0])
        } else {
            self.index()
        }
    }

    /// Like `color`, with 0 for none.
    pub fn color_or_empty(&mut self, editor: &mut Editor) -> Result<u8, Refusal> {
        if self.0.pop_front_if(|value| *value == Datum::Number(0.0)).is_some() {
            Ok(0)
        } else {
            self.color(editor)
        }
    }
}
