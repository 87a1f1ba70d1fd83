// Reads the JSON of a table, so that this file needs no crate.

use std::collections::HashMap;
use std::hash::Hash;

const MAX_DEPTH: usize = 32;

pub enum Json {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

pub trait Read: Sized {
    fn read(json: &Json) -> Result<Self, String>;
}

pub fn read_rows<Row: Read, Key: Read + Eq + Hash>(
    text: &str,
    key_field: &str,
    rows: &mut Vec<Row>,
    indices: &mut HashMap<Key, usize>,
) -> Result<(), String> {
    let mut parser = Parser { rest: text.trim_start_matches('\u{feff}') };
    let parsed = parser.value(0).filter(|_| parser.rest.trim().is_empty());
    let Some(Json::List(objects)) = parsed else {
        return Err(format!("this is no JSON list; see byte {}", text.len() - parser.rest.len()));
    };
    for (index, object) in objects.iter().enumerate() {
        let in_row = |error| format!("row {}: {error}", index + 1);
        rows.push(Row::read(object).map_err(in_row)?);
        indices.insert(object.field(key_field).map_err(in_row)?, index);
    }
    Ok(())
}

impl Json {
    pub fn field<T: Read>(&self, name: &str) -> Result<T, String> {
        let Json::Object(fields) = self else { return Err(expected("an object")) };
        let value = fields.iter().find(|field| field.0 == name).map_or(&Json::Null, |field| &field.1);
        T::read(value).map_err(|error| format!("{name}: {error}"))
    }

    pub fn word<T: Copy>(&self, all: &[T], name: fn(T) -> &'static str) -> Result<T, String> {
        let word = String::read(self)?;
        all.iter().copied().find(|&value| name(value) == word).ok_or_else(|| expected("one of its values"))
    }
}

fn expected(what: &str) -> String {
    format!("expected {what}; generate the code again if the table has changed")
}

impl Read for String {
    fn read(json: &Json) -> Result<Self, String> {
        if let Json::Text(text) = json { Ok(text.clone()) } else { Err(expected("text")) }
    }
}

impl Read for bool {
    fn read(json: &Json) -> Result<Self, String> {
        if let Json::Bool(flag) = json { Ok(*flag) } else { Err(expected("true or false")) }
    }
}

impl Read for f64 {
    fn read(json: &Json) -> Result<Self, String> {
        if let Json::Number(number) = json { Ok(*number) } else { Err(expected("a number")) }
    }
}

impl Read for i64 {
    fn read(json: &Json) -> Result<Self, String> {
        let number = f64::read(json)?;
        if number.fract() == 0.0 { Ok(number as i64) } else { Err(expected("a whole number")) }
    }
}

impl Read for [u8; 4] {
    fn read(json: &Json) -> Result<Self, String> {
        let text = String::read(json)?;
        let digits = text.trim_start_matches('#');
        match (digits.len(), u32::from_str_radix(digits, 16)) {
            (6, Ok(opaque)) => Ok((opaque << 8 | 0xff).to_be_bytes()),
            (8, Ok(color)) => Ok(color.to_be_bytes()),
            _ => Err(expected("a colour")),
        }
    }
}

impl<const SIZE: usize> Read for [f64; SIZE] {
    fn read(json: &Json) -> Result<Self, String> {
        ::std::convert::TryFrom::try_from(Vec::<f64>::read(json)?).map_err(|_| expected("a vector"))
    }
}

impl<T: Read> Read for Vec<T> {
    fn read(json: &Json) -> Result<Self, String> {
        let Json::List(items) = json else { return Err(expected("a list")) };
        items.iter().map(T::read).collect()
    }
}

impl<T: Read> Read for Option<T> {
    fn read(json: &Json) -> Result<Self, String> {
        if let Json::Null = json { Ok(None) } else { T::read(json).map(Some) }
    }
}

struct Parser<'a> {
    rest: &'a str,
}

impl Parser<'_> {
    fn skip(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        let after = self.rest.strip_prefix(token);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn expect(&mut self, token: &str) -> Option<()> {
        self.skip(token).then_some(())
    }

    fn take(&mut self, length: usize) -> Option<&str> {
        let taken = self.rest.get(..length)?;
        self.rest = &self.rest[length..];
        Some(taken)
    }

    fn value(&mut self, depth: usize) -> Option<Json> {
        if depth > MAX_DEPTH {
            None
        } else if self.skip("\"") {
            self.text().map(Json::Text)
        } else if self.skip("[") {
            self.items("]", |parser| parser.value(depth + 1)).map(Json::List)
        } else if self.skip("{") {
            self.items("}", |parser| parser.member(depth + 1)).map(Json::Object)
        } else if self.skip("null") {
            Some(Json::Null)
        } else if self.skip("true") {
            Some(Json::Bool(true))
        } else if self.skip("false") {
            Some(Json::Bool(false))
        } else {
            let length = self.rest.find(|next| !"0123456789+-.eE".contains(next))?;
            self.take(length)?.parse().ok().map(Json::Number)
        }
    }

    fn member(&mut self, depth: usize) -> Option<(String, Json)> {
        self.expect("\"")?;
        let name = self.text()?;
        self.expect(":")?;
        Some((name, self.value(depth)?))
    }

    fn items<T>(&mut self, end: &str, item: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = Vec::new();
        while !self.skip(end) {
            if !items.is_empty() {
                self.expect(",")?;
            }
            items.push(item(self)?);
        }
        Some(items)
    }

    fn text(&mut self) -> Option<String> {
        let mut units = Vec::new();
        loop {
            let length = self.rest.find(['"', '\\'])?;
            units.extend(self.take(length)?.encode_utf16());
            if self.take(1)? == "\"" {
                return String::from_utf16(&units).ok();
            }
            units.push(match self.take(1)?.as_bytes()[0] {
                b'u' => u16::from_str_radix(self.take(4)?, 16).ok()?,
                b'b' => 8,
                b't' => 9,
                b'n' => 10,
                b'f' => 12,
                b'r' => 13,
                other => other.into(),
            });
        }
    }
}
