//! Text.

use voxcade_script::{CallError, functions};
use voxcade_voxel::Face;

use crate::script::arguments::{Length, Point, Side};
use crate::script::bridge::Bridge;
use crate::tools::shapes::shifted;
use crate::tools::{Font, Lettering};

functions!(
    type Context = Bridge;

    /// Draws text that starts at a cell, with capitals `height` cells high. It is read from `side`, by default
    /// `"-y"`: upright, and running along +X. It reaches `depth` cells away from the reader.
    #[luau = "text"]
    fn text(
        bridge: &mut Context,
        text: String,
        at: Point,
        height: Length,
        depth: Option<Length>,
        side: Option<Side>,
    ) -> Result<(), CallError> {
        let Length(depth) = depth.unwrap_or(Length(1));
        let Side(face) = side.unwrap_or(Side(Face::NegY));
        let lettering = Lettering { text, height: height.0, depth, font: bridge.session.font.clone() };
        let cells = lettering.cells(bridge.editor, face, false)?;
        Ok(bridge.editor.draw(cells.into_iter().map(|cell| shifted(cell, at.cell())))?)
    }

    /// Chooses a TTF or OTF file in the script's folder or below it, or with no path the built-in font.
    #[luau = "font"]
    fn font(bridge: &mut Context, path: Option<String>) -> Result<(), CallError> {
        bridge.session.font = None;
        if let Some(name) = path {
            let path = bridge.file_beside(&name)?;
            bridge
                .editor
                .budget
                .charge_copy(path.metadata().map_or(0, |metadata| metadata.len() as usize))?;
            bridge.session.font = Some(Font::load(&path).map_err(CallError::refused)?);
        }
        Ok(())
    }
);
