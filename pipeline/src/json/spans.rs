//! The way back from a value to its text.

use std::ops::Range;

use foldhash::HashMap;
use jsonc_parser::ast;
use jsonc_parser::common::Ranged;

use super::pointer::Pointer;
use crate::names::composed;

/// Where a value is in the text, and where its own values are.
#[derive(Default)]
pub struct Spans {
    pub key: Option<Range<usize>>,
    pub value: Range<usize>,
    inner: HashMap<String, Spans>,
}

impl Spans {
    /// Goes `levels` deep. Of a key that is given twice, the first counts.
    pub fn of(node: &ast::Value, levels: usize) -> Self {
        let mut inner = HashMap::default();
        match node {
            ast::Value::Array(array) if levels > 0 => {
                for (index, element) in array.elements.iter().enumerate() {
                    inner.insert(index.to_string(), Self::of(element, levels - 1));
                }
            }
            ast::Value::Object(object) if levels > 0 => {
                for property in &object.properties {
                    let key = Some(property.name.start()..property.name.end());
                    let spans = Self { key, ..Self::of(&property.value, levels - 1) };
                    inner.entry(composed(property.name.as_str())).or_insert(spans);
                }
            }
            _ => {}
        }
        Self { key: None, value: node.start()..node.end(), inner }
    }

    /// Those of the value at `pointer`, or else of the last one on the way that is written out.
    pub fn at(&self, pointer: &Pointer) -> &Self {
        let mut spans = self;
        for token in pointer.tokens() {
            match spans.inner.get(&*token) {
                Some(inner) => spans = inner,
                None => break,
            }
        }
        spans
    }
}
