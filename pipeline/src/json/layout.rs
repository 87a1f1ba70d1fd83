//! Where an item goes into the text of a list or an object, and what goes out with one. Comments stay, each
//! with the line that it is on.

use std::ops::Range;

use jsonc_parser::Scanner;
use jsonc_parser::ast::Value as Node;
use jsonc_parser::common::Ranged;
use jsonc_parser::tokens::Token;

const BLANKS: [char; 2] = [' ', '\t'];
const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// A stretch of text, and what to put in its place.
pub struct Splice {
    pub range: Range<usize>,
    pub text: String,
}

impl Splice {
    fn insert(at: usize, text: String) -> Self {
        Self { range: at..at, text }
    }

    fn delete(range: Range<usize>) -> Self {
        Self { range, text: String::new() }
    }
}

/// Whether a new item starts a line.
#[derive(Clone, Copy, PartialEq)]
pub enum Placing {
    /// It does if the one before it does.
    LikeNeighbour,
    /// It always does.
    OwnLine,
}

/// A list or an object, with the text of its whole file.
pub struct Container<'a> {
    text: &'a str,
    /// With the brackets.
    whole: Range<usize>,
    /// In an object, with their keys.
    pub items: Vec<Range<usize>>,
}

impl<'a> Container<'a> {
    pub fn of(text: &'a str, node: &Node) -> Option<Self> {
        let items = match node {
            Node::Array(list) => list.elements.iter().map(|item| item.start()..item.end()).collect(),
            Node::Object(object) => object.properties.iter().map(|item| item.start()..item.end()).collect(),
            _ => return None,
        };
        Some(Self { text, whole: node.start()..node.end(), items })
    }

    /// The splices, in rising order, that make `item` the one with this index.
    pub fn insert(&self, index: usize, item: &str, placing: Placing) -> Vec<Splice> {
        let Some(previous) = index.checked_sub(1) else { return vec![self.insert_first(item, placing)] };
        let Range { start, end } = self.items[previous];
        if placing == Placing::LikeNeighbour && !self.starts_line(start) {
            return vec![Splice::insert(end, format!(", {item}"))];
        }
        let lead = self.new_line(start);
        let comma = self.comma_after(previous);
        match (comma, self.line_end_after(comma.map_or(end, |comma| comma + 1))) {
            (_, None) => vec![Splice::insert(end, format!(",{lead}{item}"))],
            (Some(_), Some(line_end)) => vec![Splice::insert(line_end, format!("{lead}{item},"))],
            (None, Some(line_end)) => {
                vec![Splice::insert(end, ",".to_owned()), Splice::insert(line_end, format!("{lead}{item}"))]
            }
        }
    }

    fn insert_first(&self, item: &str, placing: Placing) -> Splice {
        let inside = self.whole.start + 1;
        let first = self.items.first().map(|first| first.start);
        let comma = if first.is_some() { "," } else { "" };
        let lead = self.new_line(first.unwrap_or(self.whole.start));
        match (self.line_end_after(inside), first) {
            (Some(line_end), _) => Splice::insert(line_end, format!("{lead}{item}{comma}")),
            (None, Some(first)) => Splice::insert(first, format!("{item}, ")),
            (None, None) if placing == Placing::OwnLine => {
                let closing_lead = format!("{}{}", self.line_ending(), self.indent_at(self.whole.start));
                Splice::insert(inside, format!("{lead}{item}{closing_lead}"))
            }
            (None, None) => Splice::insert(inside, item.to_owned()),
        }
    }

    /// The splices, in rising order, that take out the item with this index.
    pub fn remove(&self, index: usize) -> Vec<Splice> {
        let item = self.items[index].clone();
        let comma_before = index.checked_sub(1).and_then(|previous| self.comma_after(previous));
        let one = |comma: usize| Splice::delete(comma..comma + 1);
        match self.comma_after(index) {
            Some(comma) if self.text[item.end..comma].trim().is_empty() => {
                vec![Splice::delete(self.with_blanks(item.start..comma + 1))]
            }
            Some(comma) => vec![Splice::delete(self.with_blanks(item)), one(comma)],
            None => {
                let mut splices = Vec::from_iter(comma_before.map(one));
                splices.push(Splice::delete(self.with_blanks(item)));
                splices
            }
        }
    }

    /// The first line of a comment that stands above the item with this index, after an empty line or at the
    /// very start.
    pub fn heading(&self, index: usize) -> Option<&'a str> {
        let mut is_after_gap = index == 0;
        let start = index.checked_sub(1).map_or(self.whole.start, |previous| self.items[previous].end);
        for line in self.text[start..self.items[index].start].lines().skip(1) {
            match line.trim().strip_prefix("//") {
                Some(comment) if is_after_gap => return Some(comment.trim()),
                _ => is_after_gap |= line.trim().is_empty(),
            }
        }
        None
    }

    /// A stretch with the blanks that would be left over without it: its line, if it has one to itself.
    fn with_blanks(&self, range: Range<usize>) -> Range<usize> {
        let before = self.text[..range.start].trim_end_matches(BLANKS);
        let after = self.text[range.end..].trim_start_matches(BLANKS);
        let after_start = self.text.len() - after.len();
        let ends_line = after.starts_with(LINE_ENDS);
        if ends_line && before.ends_with(LINE_ENDS) {
            let line_ending = if after.starts_with("\r\n") { 2 } else { 1 };
            before.len()..after_start + line_ending
        } else if ends_line || after.starts_with([']', '}']) && !before.ends_with(LINE_ENDS) {
            before.len()..range.end
        } else {
            range.start..after_start
        }
    }

    fn comma_after(&self, index: usize) -> Option<usize> {
        let start = self.items[index].end;
        let mut scanner = Scanner::new(&self.text[start..], &Default::default());
        loop {
            match scanner.scan().ok()?? {
                Token::Comma => return Some(start + scanner.token_start()),
                Token::CommentLine(_) | Token::CommentBlock(_) => {}
                _ => return None,
            }
        }
    }

    /// Where the line ends, if nothing but comments follows `start` on it.
    fn line_end_after(&self, start: usize) -> Option<usize> {
        let rest = self.text[start..].trim_start_matches(BLANKS);
        let start = self.text.len() - rest.len();
        if rest.starts_with("//") || rest.starts_with(LINE_ENDS) {
            return Some(start + rest.find(LINE_ENDS)?);
        }
        let length = rest.strip_prefix("/*")?.find("*/")?;
        self.line_end_after(start + length + "/**/".len())
    }

    fn starts_line(&self, at: usize) -> bool {
        self.text[..at].trim_end_matches(BLANKS).ends_with(LINE_ENDS)
    }

    /// That of the line that `at` is in.
    fn indent_at(&self, at: usize) -> &'a str {
        let line = &self.text[self.text[..at].rfind(LINE_ENDS).map_or(0, |end| end + 1)..];
        &line[..line.len() - line.trim_start_matches(BLANKS).len()]
    }

    fn line_ending(&self) -> &'static str {
        ["\r\n", "\r"].into_iter().find(|ending| self.text.contains(ending)).unwrap_or("\n")
    }

    /// What starts a line for a neighbour of the item at `at`.
    fn new_line(&self, at: usize) -> String {
        let indent = self.indent_at(at);
        let is_on_opening_line = !self.text[self.whole.start..at].contains(LINE_ENDS);
        let step = if indent.contains('\t') { "\t" } else { "  " };
        format!("{}{indent}{}", self.line_ending(), if is_on_opening_line { step } else { "" })
    }
}
