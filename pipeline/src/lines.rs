//! The way back from a stretch of text to its line and column.

use std::ops::Range;

use crate::diagnostic::Location;

/// Characters are counted ahead in blocks of this many bytes, since a whole file may be one line.
const BLOCK: usize = 1024;

/// Text, indexed by line and by character.
pub struct Lines {
    text: String,
    line_starts: Vec<usize>,
    characters_before_block: Vec<usize>,
}

fn count_characters(bytes: &[u8]) -> usize {
    let is_continuation = |byte: u8| byte & 0b1100_0000 == 0b1000_0000;
    bytes.iter().filter(|&&byte| !is_continuation(byte)).count()
}

impl Lines {
    pub fn new(text: String) -> Self {
        let mut line_starts = vec![0];
        line_starts.extend(text.match_indices('\n').map(|(end, _)| end + 1));
        let mut characters_before_block = vec![0];
        let mut characters = 0;
        for block in text.as_bytes().chunks(BLOCK) {
            characters += count_characters(block);
            characters_before_block.push(characters);
        }
        Self { text, line_starts, characters_before_block }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    fn characters_before(&self, offset: usize) -> usize {
        let block = offset / BLOCK;
        self.characters_before_block[block] + count_characters(&self.text.as_bytes()[block * BLOCK..offset])
    }

    pub fn locate(&self, span: Range<usize>) -> Location {
        let line = self.line_starts.partition_point(|&start| start <= span.start);
        let start = self.line_starts[line - 1];
        let end = self.line_starts.get(line).map_or(self.text.len(), |next| next - 1);
        let column = self.characters_before(span.start.min(end)) - self.characters_before(start) + 1;
        Location::new(line, column, &self.text[start..end], span.start - start..span.end - start)
    }
}
