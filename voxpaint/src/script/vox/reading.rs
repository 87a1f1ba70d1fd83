//! Reading the present part's voxels.

use voxcade_script::{CallError, Datum, LuauType, Returned, functions, tables};
use voxcade_voxel::Cell;

use crate::editor::Editor;
use crate::script::arguments::Point;

/// The steps to pack a voxel, and for the VM to make and collect its table.
const LISTED_VOXEL_STEPS: usize = 6;

tables!(
    /// A box of cells.
    #[returned]
    pub struct Bounds {
        /// The lowest cell.
        pub min: [f32; 3],
        /// The highest cell.
        pub max: [f32; 3],
    }

    /// A filled cell.
    #[returned]
    pub struct Voxel {
        /// In the scene's cells.
        pub position: [f32; 3],
        /// Its palette index.
        pub color: usize,
    }
);

/// Voxels as three floats and a byte each, which `prelude.luau` turns into tables. As tables on this side,
/// they would take fifty times the memory.
struct VoxelList(Vec<u8>);

impl VoxelList {
    const VOXEL_BYTES: usize = 13;

    fn push(&mut self, voxel: Voxel) {
        for coordinate in voxel.position {
            self.0.extend_from_slice(&coordinate.to_le_bytes());
        }
        self.0.push(voxel.color as u8);
    }
}

impl LuauType for VoxelList {
    fn luau_type() -> String {
        Vec::<Voxel>::luau_type()
    }
}

impl Returned for VoxelList {
    fn into_datum(self) -> Datum {
        Datum::Buffer(self.0)
    }
}

fn vector(cell: Cell) -> [f32; 3] {
    cell.map(|coordinate| coordinate as f32)
}

fn voxel_count(editor: &Editor) -> Result<usize, CallError> {
    if let Some((cel, _)) = editor.cel()
        && editor.slice.is_none()
    {
        editor.budget.charge_count(&cel.cells)?;
        return Ok(cel.cells.count());
    }
    editor.charge_voxels(1)?;
    Ok(editor.voxels().count())
}

functions!(
    type Context = Editor;

    /// Returns a cell's colour index, or 0.
    #[luau = "get"]
    fn get(editor: &mut Context, at: Point) -> Result<usize, CallError> {
        let Some((cel, placement)) = editor.cel() else { return Ok(0) };
        Ok(cel.cells.get(placement.inverse().cell(at.cell())).into())
    }

    /// Returns how many voxels the part has.
    #[luau = "count"]
    fn count(editor: &mut Context) -> Result<usize, CallError> {
        voxel_count(editor)
    }

    /// Returns the box around the part's voxels, or nil if it has none.
    #[luau = "bounds"]
    fn bounds(editor: &mut Context) -> Result<Option<Bounds>, CallError> {
        editor.charge_voxels(1)?;
        let around = voxcade_voxel::Bounds::around(editor.voxels().map(|(cell, _)| cell));
        Ok(around.map(|around| Bounds { min: vector(around.min), max: vector(around.max) }))
    }

    /// Returns the part's voxels.
    #[luau = "voxels"]
    fn voxels(editor: &mut Context) -> Result<VoxelList, CallError> {
        let bytes = voxel_count(editor)? * VoxelList::VOXEL_BYTES;
        editor.budget.check_memory(bytes)?;
        editor.charge_voxels(LISTED_VOXEL_STEPS)?;
        let mut list = VoxelList(Vec::with_capacity(bytes));
        for (cell, color) in editor.voxels() {
            list.push(Voxel { position: vector(cell), color: color.into() });
        }
        Ok(list)
    }
);
