//! Teardown's `TDCZ` chunk, which stands in for `XYZI`: a size, then a cell value for every cell of that
//! box in zlib, with X changing fastest. Teardown flushes the stream and never ends it.

use miniz_oxide::inflate::stream::{InflateState, inflate};
use miniz_oxide::{DataFormat, MZError, MZFlush};

use super::chunk::Chunk;
use super::error::Error;
use super::limits::{MAX_UNPACKED_CELLS, MAX_UNPACKED_VOXELS};
use crate::{Grid, MAX_SIDE};

pub(super) const ID: &[u8; 4] = b"TDCZ";

/// Unpacks each model and keeps none, so that a file past the limits is refused in little memory.
pub(super) fn check_totals<'a>(chunks: impl Iterator<Item = Chunk<'a>>) -> Result<(), Error> {
    let mut cells = 0;
    let mut voxels = 0;
    for chunk in chunks.filter(|chunk| &chunk.location.id == ID) {
        let grid = unpack(chunk)?;
        cells += grid.cells().len();
        voxels += grid.count();
        if cells > MAX_UNPACKED_CELLS || voxels > MAX_UNPACKED_VOXELS {
            return Err(chunk.location.error(format!(
                "the compressed models are past the limit of {MAX_UNPACKED_VOXELS} voxels \
                 in {MAX_UNPACKED_CELLS} cells"
            )));
        }
    }
    Ok(())
}

pub(super) fn unpack(mut chunk: Chunk) -> Result<Grid, Error> {
    let size @ [x, y, z] = [chunk.u32()?, chunk.u32()?, chunk.u32()?].map(|side| side as usize);
    if size.iter().any(|&side| side > MAX_SIDE) {
        let cause = format!("the model is {x}×{y}×{z}, but a model holds at most {MAX_SIDE} cells a side");
        return Err(chunk.location.error(cause));
    }
    let mut grid = Grid::new(size);
    let mut state = InflateState::new_boxed(DataFormat::Zlib);
    let result = inflate(&mut state, chunk.content, grid.cells_mut(), MZFlush::None);
    if result.bytes_written < grid.cells().len() || result.status == Err(MZError::Data) {
        return Err(chunk.location.error("its compressed voxels are cut short or damaged"));
    }
    Ok(grid)
}
