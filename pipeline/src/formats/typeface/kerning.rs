//! Kerning, found by shaping each pair of characters. That reads `GPOS`, `kern` and `kerx` alike, and takes
//! the script and a variable font's weight into account.

use foldhash::HashMap;
use harfrust::{Buffer, Direction, Feature, Script, ShapeOptions, ShapePlan, ShaperFont, Tag};
use rayon::prelude::*;

use super::{FontFault, Typeface};
use crate::formats::guard::guarded;

/// These would put other glyphs in the place of those that are baked.
const SUBSTITUTIONS: [&[u8; 4]; 7] = [b"calt", b"ccmp", b"clig", b"liga", b"locl", b"rclt", b"rlig"];

pub struct KerningPair {
    pub left: char,
    pub right: char,
    /// What is added to the left one's advance, as a share of the font's size.
    pub ems: f32,
}

/// `None` for digits, punctuation and the like, which all scripts share.
fn script_of(character: char) -> Option<Script> {
    let script = harfrust::unicode::script(character.into());
    (![Script::COMMON, Script::INHERITED, Script::UNKNOWN].contains(&script)).then_some(script)
}

impl Typeface {
    /// Ideographs and Hangul syllables stand in squares. They come in thousands, too many to try in pairs.
    pub fn may_be_kerned(character: char) -> bool {
        !matches!(script_of(character), Some(Script::HAN | Script::HANGUL))
    }

    /// Every pair of these characters that is kerned, when set from left to right.
    pub fn kerning(&self, characters: &[char]) -> Result<Vec<KerningPair>, FontFault> {
        let pairs_of = |&left: &char| {
            guarded(FontFault::Damaged, || {
                let mut shaper = PairShaper::new(self);
                Ok(Vec::from_iter(characters.iter().filter_map(|&right| shaper.kerning(left, right))))
            })
        };
        let pairs: Vec<_> = characters.par_iter().map(pairs_of).collect::<Result<_, _>>()?;
        Ok(pairs.into_iter().flatten().collect())
    }
}

struct PairShaper<'a> {
    typeface: &'a Typeface,
    font: ShaperFont<'a, 'a>,
    plans: HashMap<Script, ShapePlan>,
    buffer: Buffer,
}

impl<'a> PairShaper<'a> {
    fn new(typeface: &'a Typeface) -> Self {
        Self {
            typeface,
            font: ShaperFont::new(&typeface.0),
            plans: HashMap::default(),
            buffer: Buffer::new(),
        }
    }

    fn kerning(&mut self, left: char, right: char) -> Option<KerningPair> {
        let script = match (script_of(left), script_of(right)) {
            (Some(first), Some(second)) if first != second => return None,
            // Many fonts list the kerning of their digits and punctuation only under Latin.
            (first, second) => first.or(second).unwrap_or(Script::LATIN),
        };
        let plan = self.plans.entry(script).or_insert_with(|| {
            let features = SUBSTITUTIONS.map(|tag| Feature::new(Tag::new(tag), 0, ..));
            ShapePlan::new(&self.typeface.0, Direction::LeftToRight, Some(script), None, &features)
        });
        self.buffer.clear();
        self.buffer.push_codepoints(&[left.into(), right.into()]);
        self.buffer.set_direction(Direction::LeftToRight);
        self.buffer.set_script(Some(script));
        harfrust::shape(&self.font, &mut self.buffer, ShapeOptions::new().plan(Some(plan))).ok()?;

        let glyphs = [self.typeface.glyph(left)?, self.typeface.glyph(right)?];
        let shaped = self.buffer.glyph_infos().iter().map(|info| info.glyph_id);
        if !shaped.eq(glyphs.map(u32::from)) {
            return None;
        }
        let [first, second] = self.buffer.glyph_positions() else { return None };
        // An accent that hangs on a letter is placed, not kerned.
        if first.x_advance == 0 || second.x_advance == 0 {
            return None;
        }
        let distance = first.x_advance - first.x_offset + second.x_offset;
        let units = distance - self.font.glyph_h_advance(glyphs[0]);
        let ems = units as f32 / f32::from(self.typeface.0.units_per_em());
        (units != 0).then_some(KerningPair { left, right, ems })
    }
}
