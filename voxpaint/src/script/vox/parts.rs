//! Parts, groups and attachment points.

use voxcade_script::{CallError, functions};
use voxcade_voxel::{Node, Rotation};

use crate::document::NodePath;
use crate::editor::{Editor, Transform};
use crate::script::arguments::{Axis, Factors, Number, Point, turn};

/// The most characters of a name that an error shows.
const MAX_SHOWN: usize = 100;
/// The steps to write a node's attribute, and to read one back.
const ATTRIBUTE_STEPS: usize = 40;

pub fn find(editor: &Editor, name: &str) -> Result<NodePath, CallError> {
    if name.is_empty() {
        return Ok(NodePath::new());
    }
    editor.charge_tree()?;
    editor.document.find(name).ok_or_else(|| {
        let shown: String = name.chars().take(MAX_SHOWN).collect();
        CallError::Refused(format!("nothing is called {shown:?}"))
    })
}

functions!(
    type Context = Editor;

    /// Turns to a part, group or attachment point. `""` is the whole scene.
    #[luau = "part"]
    fn part(editor: &mut Context, name: String) -> Result<(), CallError> {
        editor.choose(find(editor, &name)?);
        Ok(())
    }

    /// Returns the names of all parts, groups and attachment points.
    #[luau = "parts"]
    fn parts(editor: &mut Context) -> Result<Vec<String>, CallError> {
        editor.charge_tree()?;
        let names = editor.document.scene.root.descendants().map(Node::name);
        Ok(names.filter(|name| !name.is_empty()).map(str::to_owned).collect())
    }

    /// Adds an empty part and turns to it.
    #[luau = "addPart"]
    fn add_part(editor: &mut Context, name: String) -> Result<(), CallError> {
        Ok(editor.add_part(&name)?)
    }

    /// Renames the part.
    #[luau = "rename"]
    fn rename(editor: &mut Context, name: String) -> Result<(), CallError> {
        Ok(editor.rename(&editor.part.clone(), &name)?)
    }

    /// Puts the part into a new group and turns to the group.
    #[luau = "group"]
    fn group(editor: &mut Context, name: String) -> Result<(), CallError> {
        Ok(editor.group_part(&name)?)
    }

    /// Takes everything out of the group, or frees what the part carries, and chooses all of that.
    #[luau = "ungroup"]
    fn ungroup(editor: &mut Context) -> Result<(), CallError> {
        Ok(editor.ungroup()?)
    }

    /// Moves the part into a group, without moving it in the scene.
    #[luau = "moveInto"]
    fn move_into(editor: &mut Context, name: String) -> Result<(), CallError> {
        Ok(editor.move_chosen_into(find(editor, &name)?, usize::MAX)?)
    }

    /// Hides or shows the part.
    #[luau = "hide"]
    fn hide(editor: &mut Context, hidden: bool) -> Result<(), CallError> {
        if !hidden && !editor.document.scene.layers.is_empty() {
            editor.charge_tree()?;
        }
        editor.set_hidden(&editor.part.clone(), hidden);
        Ok(())
    }

    /// Locks or unlocks the part.
    #[luau = "lock"]
    fn lock(editor: &mut Context, locked: bool) -> Result<(), CallError> {
        editor.edit_node(|node| node.set_locked(locked));
        Ok(())
    }

    /// Copies the part and turns to the copy.
    #[luau = "duplicatePart"]
    fn duplicate_part(editor: &mut Context) -> Result<(), CallError> {
        Ok(editor.duplicate_part()?)
    }

    /// Merges the part into the one above it.
    #[luau = "mergePart"]
    fn merge_part(editor: &mut Context) -> Result<(), CallError> {
        Ok(editor.merge_part()?)
    }

    /// Removes the part.
    #[luau = "deletePart"]
    fn delete_part(editor: &mut Context) -> Result<(), CallError> {
        Ok(editor.delete_part()?)
    }

    /// Moves the part, with its pivot.
    #[luau = "movePart"]
    fn move_part(editor: &mut Context, offset: Point) -> Result<(), CallError> {
        Ok(editor.move_part(offset.cell())?)
    }

    /// Turns the part about its pivot, by default one quarter.
    #[luau = "rotatePart"]
    fn rotate_part(editor: &mut Context, axis: Axis, quarter_turns: Option<Number>) -> Result<(), CallError> {
        Ok(editor.turn_part(turn(axis, quarter_turns))?)
    }

    /// Turns the part about its pivot by any angle. Unless that is quarter turns, its voxels are made anew.
    #[luau = "turnPart"]
    fn turn_part(editor: &mut Context, axis: Axis, degrees: Number) -> Result<(), CallError> {
        editor.budget.charge_nodes(&editor.document.scene.root, 20, 0)?;
        Ok(editor.transform_parts(Transform::turn_about(axis.0, degrees.0))?)
    }

    /// Scales the part's voxels about its pivot.
    #[luau = "scalePart"]
    fn scale_part(editor: &mut Context, factors: Factors) -> Result<(), CallError> {
        editor.budget.charge_nodes(&editor.document.scene.root, 20, 0)?;
        Ok(editor.transform_parts(Transform { factors: factors.0, ..Transform::default() })?)
    }

    /// Mirrors the part about its pivot.
    #[luau = "flipPart"]
    fn flip_part(editor: &mut Context, axis: Axis) -> Result<(), CallError> {
        Ok(editor.turn_part(Rotation::mirror(axis.0))?)
    }

    /// Sets the part's pivot, and returns it.
    #[luau = "pivot"]
    fn pivot(editor: &mut Context, at: Option<Point>) -> Result<[f32; 3], CallError> {
        editor.budget.charge(ATTRIBUTE_STEPS)?;
        if let Some(Point(point)) = at {
            editor.set_pivot(point)?;
        }
        Ok(editor.document.pivot(&editor.part, editor.frame))
    }

    /// Adds an attachment point beside the part.
    #[luau = "attach"]
    fn attach(editor: &mut Context, name: String, at: Point) -> Result<(), CallError> {
        let part = editor.part.clone();
        editor.add_attachment(&name, at.0)?;
        editor.choose(part);
        Ok(())
    }
);
