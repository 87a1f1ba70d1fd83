//! Several parts at once, links and layers.

use voxcade_script::{CallError, Rest, functions};

use super::parts::find;
use crate::editor::{Boolean, Edge, Editor};
use crate::script::arguments::Axis;

fn layer_called(editor: &Editor, name: &str) -> Result<Option<i32>, CallError> {
    editor.budget.charge_nodes(&editor.document.scene.root, 10, 0)?;
    editor.budget.charge(20 * editor.document.scene.layers.len())?;
    Ok(editor.layers().into_iter().find(|layer| layer.name == name).map(|layer| layer.id))
}

functions!(
    type Context = Editor;

    /// Chooses several nodes, and turns to the first. Moving, turning, copying, grouping and removing parts
    /// then work on them all.
    #[luau = "choose"]
    fn choose(editor: &mut Context, names: Rest<String>) -> Result<(), CallError> {
        let paths: Vec<_> = names.0.iter().map(|name| find(editor, name)).collect::<Result<_, _>>()?;
        editor.budget.charge(paths.len().pow(2))?;
        editor.choose(paths[0].clone());
        for path in paths {
            if !editor.is_chosen(&path) {
                editor.toggle_chosen(path);
            }
        }
        Ok(())
    }

    /// Lines the chosen nodes up along an axis. One alone is lined up with the origin.
    #[luau = "align"]
    fn align(editor: &mut Context, axis: Axis, edge: Edge) -> Result<(), CallError> {
        Ok(editor.align(axis.0, edge)?)
    }

    /// Combines the other chosen nodes into the first, and removes them.
    #[luau = "combine"]
    fn combine(editor: &mut Context, how: Boolean) -> Result<(), CallError> {
        Ok(editor.combine(how)?)
    }

    /// Copies the part and turns to the copy, which shows the same voxels from then on.
    #[luau = "duplicateLinked"]
    fn duplicate_linked(editor: &mut Context) -> Result<(), CallError> {
        Ok(editor.duplicate_linked()?)
    }

    /// Gives a linked part voxels of its own.
    #[luau = "unlink"]
    fn unlink(editor: &mut Context) -> Result<(), CallError> {
        editor.budget.charge_nodes(&editor.document.scene.root, 20, 0)?;
        Ok(editor.unlink()?)
    }

    /// Puts the part on a layer, which is made if it is new. With no name, takes it off its layer.
    #[luau = "layer"]
    fn layer(editor: &mut Context, name: Option<String>) -> Result<(), CallError> {
        let mut id = None;
        if let Some(name) = name {
            id = Some(match layer_called(editor, &name)? {
                Some(id) => id,
                None => editor.add_layer(&name)?,
            });
        }
        editor.move_to_layer(id);
        Ok(())
    }

    /// Hides or shows a layer.
    #[luau = "hideLayer"]
    fn hide_layer(editor: &mut Context, name: String, hidden: bool) -> Result<(), CallError> {
        let id = layer_called(editor, &name)?.ok_or(CallError::refused("there is no such layer"))?;
        editor.edit_layer(id, |layer| layer.set_hidden(hidden));
        Ok(())
    }
);
