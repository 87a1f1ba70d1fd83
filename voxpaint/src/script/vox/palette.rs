//! The palette.

use voxcade_script::{CallError, functions};

use crate::document::hex_color;
use crate::editor::{Editor, MaterialSetting, SortKey};
use crate::script::arguments::{Index, Rgb, Share};

/// The steps to write a material's settings as text.
const MATERIAL_STEPS: usize = 200;
/// The steps to sort the entries, and to count and remap a voxel.
const SORT_STEPS: usize = 3000;
const REMAPPED_VOXEL_STEPS: usize = 1;

functions!(
    type Context = Editor;

    /// Sets a palette entry to a colour such as `"#ff8800"`, and returns the entry's colour.
    #[luau = "palette"]
    fn palette(editor: &mut Context, index: Index, rgb: Option<Rgb>) -> Result<String, CallError> {
        if let Some(Rgb(rgb)) = rgb {
            editor.set_rgb(index.0, rgb);
        }
        let [r, g, b, _] = editor.document.scene.colors[usize::from(index.0)];
        Ok(hex_color([r, g, b]))
    }

    /// Sets one side of an entry's material, from 0 to 1.
    #[luau = "material"]
    fn material(
        editor: &mut Context,
        index: Index,
        setting: MaterialSetting,
        amount: Share,
    ) -> Result<(), CallError> {
        editor.budget.charge(MATERIAL_STEPS)?;
        editor.set_material(index.0, setting, amount.0);
        Ok(())
    }

    /// Blends the entries between two.
    #[luau = "ramp"]
    fn ramp(editor: &mut Context, from: Index, to: Index) -> Result<(), CallError> {
        Ok(editor.ramp(from.0, to.0)?)
    }

    /// Sorts the palette and remaps the voxels.
    #[luau = "sortPalette"]
    fn sort_palette(editor: &mut Context, by: SortKey) -> Result<(), CallError> {
        editor.budget.charge(SORT_STEPS)?;
        editor.charge_all_voxels(REMAPPED_VOXEL_STEPS)?;
        editor.sort_palette(by);
        Ok(())
    }

    /// Puts an entry at another place in the palette, and remaps the voxels.
    #[luau = "moveColor"]
    fn move_color(editor: &mut Context, from: Index, to: Index) -> Result<(), CallError> {
        editor.budget.charge(SORT_STEPS)?;
        editor.charge_all_voxels(REMAPPED_VOXEL_STEPS)?;
        editor.move_color(from.0, to.0);
        Ok(())
    }

    /// Merges the colours in use down to a number.
    #[luau = "reducePalette"]
    fn reduce_palette(editor: &mut Context, count: Index) -> Result<(), CallError> {
        editor.charge_all_voxels(REMAPPED_VOXEL_STEPS)?;
        editor.reduce_palette(count.0.into());
        Ok(())
    }
);
