//! Text, in the built-in font or one from a file.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use glam::IVec3;
use pipeline::formats::{Typeface, read_typeface};
use voxcade_voxel::{Bounds, Cell, Face, MAX_SIDE};

use super::drag::Drag;
use super::options::Options;
use super::small_capitals;
use crate::document::fits_a_part;
use crate::editor::{Editor, Mode, Refusal};
use crate::files::{self, FileError};

/// The steps to set a font to a size, to kern a pair of letters, and to draw a pixel of a letter.
const FONT_STEPS: usize = 100_000;
const PAIR_STEPS: usize = 200;
const PIXEL_STEPS: usize = 3;

#[derive(Clone)]
pub struct Font {
    pub name: String,
    typeface: Arc<Typeface>,
}

impl Font {
    pub fn load(path: &Path) -> Result<Self, FileError> {
        let typeface = read_typeface(&files::read(path)?).map_err(|cause| FileError::content(path, cause))?;
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { name, typeface: Arc::new(typeface) })
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {:p}", self.name, self.typeface)
    }
}

#[derive(Clone, Debug)]
pub struct Lettering {
    pub text: String,
    /// Of capitals, in cells.
    pub height: i32,
    pub depth: i32,
    /// None for the built-in one.
    pub font: Option<Font>,
}

impl Default for Lettering {
    fn default() -> Self {
        Self { text: "Hello".to_owned(), height: 8, depth: 1, font: None }
    }
}

impl Lettering {
    fn pixels(&self) -> Result<Vec<[i32; 2]>, Refusal> {
        if self.font.is_none()
            && let Some(pixels) = small_capitals::letter(&self.text, self.height)
        {
            return Ok(pixels);
        }
        let height = self.height as u32;
        let pixels = match &self.font {
            Some(font) => font.typeface.letter(&self.text, height).map_err(Into::into),
            None => read_typeface(epaint_default_fonts::HACK_REGULAR)
                .and_then(|typeface| Ok(typeface.letter(&self.text, height)?)),
        };
        pixels.map_err(|fault| Refusal::Text(fault.to_string()))
    }

    /// Its cells as they are read from `face`'s side, from the start of the first line. `outward` is whether
    /// its depth goes towards the reader.
    pub fn cells(&self, editor: &Editor, face: Face, is_outward: bool) -> Result<Vec<Cell>, Refusal> {
        let letters = self.text.chars().count();
        if letters > MAX_SIDE {
            return Err(Refusal::PartTooLarge);
        }
        let area = (self.height as usize).pow(2);
        editor.budget.charge(FONT_STEPS + letters * (letters * PAIR_STEPS + area * PIXEL_STEPS))?;
        let pixels = self.pixels()?;
        if Bounds::around(pixels.iter().map(|&[x, y]| [x, y, 0])).is_some_and(|bounds| !fits_a_part(bounds)) {
            return Err(Refusal::PartTooLarge);
        }
        editor.budget.check_memory(pixels.len() * self.depth as usize * size_of::<Cell>())?;

        let normal = IVec3::from(face.normal());
        let up = if face.axis() == 2 { IVec3::Y * normal.z } else { IVec3::Z };
        let right = up.cross(normal);
        let deeper = if is_outward { normal } else { -normal };
        let left_edge = pixels.iter().map(|&[x, _]| x).min().unwrap_or(0);
        let mut cells = Vec::new();
        for [x, y] in pixels {
            cells.extend(
                (0..self.depth).map(|layer| (right * (x - left_edge) + up * y + deeper * layer).to_array()),
            );
        }
        Ok(cells)
    }
}

/// Puts the text on the face under the pointer, centred. Upright on a level face, it looks at the artist.
pub fn text(editor: &mut Editor, options: &Options, drag: &Drag) -> Result<(), Refusal> {
    let pointer = drag.now();
    let Some(hit) = &pointer.hit else { return Ok(()) };
    let stands = options.is_upright && hit.face == Face::PosZ && editor.mode == Mode::Add;
    let towards_eye = -pointer.ray.direction.truncate();
    let side = towards_eye.abs().max_position();
    let face = if stands { Face::along(side, towards_eye[side] > 0.0) } else { hit.face };
    let cells = options.lettering.cells(editor, face, editor.mode == Mode::Add)?;
    let Some(bounds) = Bounds::around(cells.iter().copied()) else { return Ok(()) };

    let mut anchor = (IVec3::from(bounds.min) + IVec3::from(bounds.max)) / 2;
    anchor[face.axis()] = 0;
    if stands {
        anchor.z = bounds.min[2];
    }
    let shift = IVec3::from(hit.target(editor.mode)) - anchor;
    editor.draw(cells.into_iter().map(|cell| (IVec3::from(cell) + shift).into()))
}
