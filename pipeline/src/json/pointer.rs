//! The way to a value within a JSON document.

use std::borrow::Cow;
use std::fmt::{Display, Write};

use serde::{Deserialize, Serialize};
use voxcade_defs::Step;

/// A JSON pointer (RFC 6901), such as `/components/0/mesh`. The empty one is the whole document.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pointer(String);

impl Pointer {
    pub fn of(steps: &[Step]) -> Self {
        let mut pointer = Self::default();
        for step in steps {
            match step {
                Step::Key(key) => pointer.push_key(key),
                Step::Index(index) => pointer.push_index(*index),
            }
        }
        pointer
    }

    pub fn to_key(key: &str) -> Self {
        Self::default().key(key)
    }

    pub fn key(&self, key: &str) -> Self {
        let mut longer = self.clone();
        longer.push_key(key);
        longer
    }

    pub fn index(&self, index: usize) -> Self {
        let mut longer = self.clone();
        longer.push_index(index);
        longer
    }

    pub fn join(&self, inner: &Self) -> Self {
        Self(format!("{}{}", self.0, inner.0))
    }

    pub fn push_key(&mut self, key: &str) {
        if key.contains(['~', '/']) {
            self.push(key.replace('~', "~0").replace('/', "~1"));
        } else {
            self.push(key);
        }
    }

    pub fn push_index(&mut self, index: usize) {
        self.push(index);
    }

    fn push(&mut self, token: impl Display) {
        write!(self.0, "/{token}").ok();
    }

    pub fn pop(&mut self) {
        self.0.truncate(self.0.rfind('/').unwrap_or(0));
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Its keys and indices, outermost first.
    pub fn tokens(&self) -> impl DoubleEndedIterator<Item = Cow<'_, str>> {
        let mut tokens = self.0.split('/');
        tokens.next();
        tokens.map(|token| {
            if token.contains('~') {
                token.replace("~1", "/").replace("~0", "~").into()
            } else {
                token.into()
            }
        })
    }
}
