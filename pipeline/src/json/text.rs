//! Editing a JSON file in place. An edit changes its own text and no other byte.

use std::path::{Path, PathBuf};

use jsonc_parser::ast::Value as Node;
use jsonc_parser::common::Ranged;
use serde_json::{Value, json};
use voxcade_defs::Step;
use voxcade_files::SavedText;

use super::JsonFile;
use super::layout::{Container, Placing, Splice};
use super::spell::{escape_non_ascii, spell, spell_field};
use crate::diagnostic::{Diagnostic, Location};
use crate::names::normalize;

/// The text of a JSON file, with its comments, layout, encoding and line ends.
///
/// A path that leads to nothing that an edit could apply to makes it do nothing.
#[derive(Clone)]
pub struct JsonText {
    path: PathBuf,
    saved: SavedText,
}

impl JsonText {
    /// The file at `path`, which holds `bytes`.
    pub fn decode(path: &Path, bytes: &[u8]) -> Self {
        Self { path: path.to_owned(), saved: SavedText::decode(bytes) }
    }

    /// The bytes to write back.
    pub fn encode(&self) -> Vec<u8> {
        self.saved.encode()
    }

    /// What it holds, unless it is not JSON or gives a key twice.
    pub fn value(&self) -> Result<Value, Diagnostic> {
        let document = JsonFile::from_bytes(&self.path, self.saved.body().as_bytes()).parse()?;
        document.flaws.into_iter().next().map_or(Ok(document.value), Err)
    }

    /// Makes `path` lead to `value`. Whatever is missing on the way is added, and within the value only
    /// what differs is written.
    pub fn set(&mut self, path: &[Step], value: &Value) -> Result<(), Diagnostic> {
        let root = self.value()?;
        let mut old = &root;
        for (depth, step) in path.iter().enumerate() {
            let Some(inner) = inner_value(old, step) else {
                self.add(&path[..depth], old, step, &nest(&path[depth + 1..], value));
                return Ok(());
            };
            old = inner;
        }
        self.update(&mut path.to_vec(), old, value);
        Ok(())
    }

    /// The same for a key of the object at `path`. If the key is new, it gets a line of its own.
    pub fn set_on_own_line(&mut self, path: &[Step], key: &str, value: &Value) -> Result<(), Diagnostic> {
        let whole = [path, &[Step::Key(key.to_owned())]].concat();
        if whole.iter().try_fold(&self.value()?, inner_value).is_none() {
            self.insert(path, usize::MAX, &spell_field(key, value), Placing::OwnLine);
        }
        self.set(&whole, value)
    }

    /// Takes a key out of its object, or an item out of its list.
    pub fn remove(&mut self, path: &[Step]) {
        let Some((last, parent)) = path.split_last() else { return };
        self.edit(parent, |text, node| Some(Container::of(text, node)?.remove(place_of(node, last)?)));
    }

    /// Puts an item into a list, on a line of its own.
    pub fn insert_line(&mut self, list: &[Step], index: usize, value: &Value) {
        self.insert(list, index, &spell(value), Placing::OwnLine);
    }

    /// Puts a copy of an item's text after it.
    pub fn duplicate(&mut self, list: &[Step], index: usize) {
        self.edit(list, |text, node| {
            let list = Container::of(text, node)?;
            let item = &text[list.items.get(index)?.clone()];
            Some(list.insert(index + 1, item, Placing::OwnLine))
        });
    }

    /// Gives the value at `path` another key.
    pub fn rename(&mut self, path: &[Step], key: &str) {
        let Some((last, parent)) = path.split_last() else { return };
        self.edit(parent, |_, node| {
            let name = &node.as_object()?.properties[place_of(node, last)?].name;
            Some(vec![Splice { range: name.start()..name.end(), text: spell(&key.into()) }])
        });
    }

    /// The comments that head the paragraphs of a list, each with the index of the item below it.
    pub fn headings(&self, list: &[Step]) -> Vec<(usize, String)> {
        let text = self.saved.body();
        let Some(root) = syntax_tree(text) else { return Vec::new() };
        let Some(list) = node_at(&root, list).and_then(|node| Container::of(text, node)) else {
            return Vec::new();
        };
        (0..list.items.len()).filter_map(|index| Some((index, list.heading(index)?.to_owned()))).collect()
    }

    /// The way to the innermost value that is written at a place, or whose key is.
    pub fn path_at(&self, location: &Location) -> Vec<Step> {
        let text = voxcade_files::decode_text(self.saved.body().as_bytes());
        let line_start: usize = text.split_inclusive('\n').take(location.line - 1).map(str::len).sum();
        let before: usize = text[line_start..].chars().take(location.column - 1).map(char::len_utf8).sum();
        let offset = line_start + before;
        let root = syntax_tree(&text);
        let mut path = Vec::new();
        let mut next = root.as_ref();
        while let Some(node) = next
            && let Some(container) = Container::of(&text, node)
            && let Some(place) = container.items.iter().position(|item| item.contains(&offset))
        {
            let step = match node.as_object() {
                Some(object) => Step::Key(normalize(object.properties[place].name.as_str())),
                None => Step::Index(place),
            };
            next = node_at(node, std::slice::from_ref(&step));
            path.push(step);
        }
        path
    }

    /// Gives `parent`, which `path` leads to, a value that it lacks.
    fn add(&mut self, path: &[Step], parent: &Value, step: &Step, value: &Value) {
        let item = match (parent, step) {
            (Value::Object(_), Step::Key(key)) => spell_field(key, value),
            (Value::Array(_), Step::Index(_)) => spell(value),
            _ => return self.replace(path, &nest(std::slice::from_ref(step), value)),
        };
        self.insert(path, usize::MAX, &item, Placing::LikeNeighbour);
    }

    fn update(&mut self, path: &mut Vec<Step>, old: &Value, new: &Value) {
        match (old, new) {
            _ if is_same(old, new) => {}
            (Value::Object(old_fields), Value::Object(new_fields)) => {
                for (key, value) in new_fields {
                    let step = Step::Key(key.clone());
                    match old_fields.get(key) {
                        Some(old_value) => self.update_within(path, step, old_value, value),
                        None => self.add(path, old, &step, value),
                    }
                }
                for key in old_fields.keys().filter(|key| !new_fields.contains_key(*key)) {
                    self.remove(&[path.as_slice(), &[Step::Key(key.clone())]].concat());
                }
            }
            (Value::Array(old), Value::Array(new)) => self.update_list(path, old, new),
            _ => self.replace(path, new),
        }
    }

    fn update_within(&mut self, path: &mut Vec<Step>, step: Step, old: &Value, new: &Value) {
        path.push(step);
        self.update(path, old, new);
        path.pop();
    }

    /// The items that both lists start or end with keep their text, also if they move up or down.
    fn update_list(&mut self, path: &mut Vec<Step>, old: &[Value], new: &[Value]) {
        let is_kept = |(old, new): &(&Value, &Value)| is_same(old, new);
        let head = old.iter().zip(new).take_while(is_kept).count();
        let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(is_kept).count();
        let old = &old[..old.len() - tail];
        let new = &new[..new.len() - tail];
        for (index, value) in new.iter().enumerate().skip(head) {
            match old.get(index) {
                Some(old_value) => self.update_within(path, Step::Index(index), old_value, value),
                None => self.insert(path, index, &spell(value), Placing::LikeNeighbour),
            }
        }
        for index in (new.len()..old.len()).rev() {
            self.remove(&[path.as_slice(), &[Step::Index(index)]].concat());
        }
    }

    fn replace(&mut self, path: &[Step], value: &Value) {
        self.edit(path, |_, node| Some(vec![Splice { range: node.start()..node.end(), text: spell(value) }]));
    }

    /// An index past the end is the end.
    fn insert(&mut self, path: &[Step], index: usize, item: &str, placing: Placing) {
        self.edit(path, |text, node| {
            let container = Container::of(text, node)?;
            Some(container.insert(index.min(container.items.len()), item, placing))
        });
    }

    /// `plan` gets the whole text and the value at `path`, and gives splices in rising order.
    fn edit(&mut self, path: &[Step], plan: impl FnOnce(&str, &Node) -> Option<Vec<Splice>>) {
        let text = self.saved.body();
        let splices = syntax_tree(text).and_then(|root| plan(text, node_at(&root, path)?));
        for Splice { range, text } in splices.unwrap_or_default().into_iter().rev() {
            let text = if self.saved.can_hold(&text) { text } else { escape_non_ascii(&text) };
            self.saved.replace_range(range, &text);
        }
    }
}

fn syntax_tree(text: &str) -> Option<Node<'_>> {
    jsonc_parser::parse_to_ast(text, &Default::default(), &Default::default()).ok()?.value
}

/// Which of the items of `node` a step leads to.
fn place_of(node: &Node, step: &Step) -> Option<usize> {
    match (node, step) {
        (Node::Object(object), Step::Key(key)) => {
            let key = normalize(key);
            object.properties.iter().position(|property| normalize(property.name.as_str()) == key)
        }
        (Node::Array(list), &Step::Index(index)) => (index < list.elements.len()).then_some(index),
        _ => None,
    }
}

fn node_at<'a, 'text>(root: &'a Node<'text>, path: &[Step]) -> Option<&'a Node<'text>> {
    path.iter().try_fold(root, |node, step| {
        let place = place_of(node, step)?;
        match node {
            Node::Object(object) => Some(&object.properties[place].value),
            _ => Some(&node.as_array()?.elements[place]),
        }
    })
}

/// The value that a step leads to. A key may be spelled in any way that means the same name.
pub fn inner_value<'a>(value: &'a Value, step: &Step) -> Option<&'a Value> {
    match step {
        Step::Key(key) => value.get(key).or_else(|| {
            let key = normalize(key);
            value.as_object()?.iter().find(|(own, _)| normalize(own) == key).map(|(_, inner)| inner)
        }),
        Step::Index(index) => value.get(index),
    }
}

/// The value that holds `value` at the end of `path`.
fn nest(path: &[Step], value: &Value) -> Value {
    path.iter().rev().fold(value.clone(), |inner, step| match step {
        Step::Key(key) => json!({key: inner}),
        Step::Index(_) => json!([inner]),
    })
}

/// 2 and 2.0 are the same number.
fn is_same(a: &Value, b: &Value) -> bool {
    a == b || a.is_number() && a.as_f64() == b.as_f64()
}

#[cfg(test)]
mod tests;
