//! Parts, groups, pivots and attachment points.

use voxcade_voxel::Bounds;

use voxcade_voxel::{Layer, NodeContent, vox};

use crate::documents::{SLAB, made, outline, scene};
use crate::painter::Painter;

fn names(painter: &Painter) -> Vec<String> {
    outline(painter.app().workspace.editor.committed())
}

#[test]
fn a_new_part_is_named_and_takes_what_is_drawn_on_another() {
    let mut painter = Painter::with(SLAB);
    painter.press("Add part");
    painter.press("Name");
    painter.enter("turret");
    painter.draw(&[[0, 0]]);
    assert_eq!(names(&painter), ["part", "turret"]);
    assert_eq!(painter.steps(), ["Add part", "Rename", "Brush: Add"]);
    assert_eq!(
        painter.app().workspace.editor.committed().bounds(&[1], 0),
        Some(Bounds::between([0, 0, 2], [0, 0, 2]))
    );
    let both = painter.cells();
    painter.press("Merge into the part above");
    assert_eq!(names(&painter), ["part"]);
    assert!(painter.cells() == both);
}

#[test]
fn hidden_and_locked_parts_refuse_and_say_why() {
    let mut painter = Painter::with(SLAB);
    for (button, reason) in [("Lock part", "is locked"), ("Hide part", "is hidden")] {
        painter.press(button);
        painter.draw(&[[0, 0]]);
        assert!(painter.says(reason), "{button}: {:?}", painter.steps());
        painter.press(button);
    }
    assert_eq!(painter.steps(), ["Lock", "Unlock", "Hide", "Show"]);
}

#[test]
fn a_duplicate_is_moved_turned_and_deleted_by_itself() {
    let mut painter = Painter::with("vox.box(0, 0, 0, 3, 0, 0)");
    let bounds =
        |painter: &Painter| [0, 1].map(|part| painter.app().workspace.editor.committed().bounds(&[part], 0));
    let original = bounds(&painter)[0];
    painter.keys("Ctrl+J A");
    painter.draw(&[[1, 0], [3, 5]]);
    assert_eq!(bounds(&painter), [original, Some(Bounds::between([2, 5, 0], [5, 5, 0]))]);
    painter.menu("Part", "Rotate part about Z");
    assert_eq!(bounds(&painter), [original, Some(Bounds::between([1, 5, 0], [1, 8, 0]))]);
    painter.press("Delete part");
    assert_eq!(bounds(&painter), [original, None]);
}

#[test]
fn a_part_is_dragged_into_a_group_without_moving() {
    let mut painter = Painter::with(&format!("{SLAB} vox.addPart('fin') vox.box(5, 5, 0, 5, 6, 3)"));
    painter.keys("Ctrl+G Right Right");
    let before = painter.cells();
    painter.drop_on("fin", "group");
    assert_eq!(names(&painter), ["group", ">fin", ">part"]);
    assert!(painter.cells() == before);
    painter.press("Fold group");
    assert!(!painter.says("Hide fin"));
}

#[test]
fn pivots_and_attachment_points_go_where_they_are_clicked() {
    let mut painter = Painter::with(SLAB);
    painter.keys("P");
    painter.draw(&[[-2, 1]]);
    painter.keys("Shift+P");
    painter.draw(&[[0, 2]]);
    painter.draw(&[[0, -3]]);
    assert_eq!(names(&painter), ["part", "muzzle", "engine"]);
    painter.press("muzzle");
    painter.keys("P");
    painter.draw(&[[1, 2]]);
    let points = [0, 1, 2].map(|node| painter.app().workspace.editor.committed().pivot(&[node], 0));
    assert_eq!(points, [[-1.5, 1.5, 2.0], [1.5, 2.5, 2.0], [0.5, -2.5, 2.0]]);
    assert_eq!(painter.cells().count(), 72);
}

#[test]
fn a_position_and_a_pivot_can_be_typed() {
    let mut painter = Painter::with("vox.brush(0, 0, 0)");
    for (field, text) in [("Position Y", "7"), ("Pivot X", "2.5")] {
        painter.press(field);
        painter.enter(text);
    }
    assert_eq!(painter.cells().bounds().unwrap().min, [0, 7, 0]);
    assert_eq!(painter.app().workspace.editor.committed().pivot(&[0], 0), [2.5, 7.0, 0.0]);
}

#[test]
fn the_list_scrolls_to_the_part_that_is_painted() {
    let mut painter = Painter::with("for i = 1, 40 do vox.addPart(`p{i}`) end vox.brush(0, 0, 0)");
    assert!(!painter.says("Hide p40"));
    painter.draw(&[[0, 0]]);
    assert!(painter.says("Hide p40"));
}

#[test]
fn a_mirror_gives_a_point_its_twin_unless_it_is_on_the_mirror() {
    let mut painter = Painter::with(SLAB);
    painter.keys("1 Shift+P");
    painter.draw(&[[0, 2]]);
    painter.draw(&[[2, -3]]);
    assert_eq!(names(&painter), ["part", "muzzle", "engine", "engine 2"]);
    let points = [1, 2, 3].map(|node| painter.app().workspace.editor.committed().pivot(&[node], 0));
    assert_eq!(points, [[0.0, 2.5, 2.0], [2.5, -2.5, 2.0], [-2.5, -2.5, 2.0]]);
    assert_eq!(painter.steps().len(), 2);
}

#[test]
fn one_eye_shows_one_part_of_a_hidden_layer_or_the_layer_if_that_is_asked_for() {
    let mut file = made("vox.brush(0, 0, 0) vox.addPart('wing') vox.brush(1, 0, 0)").document.to_scene();
    let hidden = [("_hidden".to_owned(), "1".to_owned())].into_iter().collect();
    file.layers = vec![Layer { id: 3, attributes: hidden }];
    let NodeContent::Group(parts) = &mut file.root.content else { panic!("the root is a group") };
    for part in parts {
        part.layer = 3;
    }
    for (answer, voxels, keeps_layer) in
        [("Cancel", 0, true), ("Show only this", 1, true), ("Show the layer", 2, false)]
    {
        let mut painter = Painter::with("");
        painter.sandbox.write("layers.vox", vox::write(&file));
        painter.drop_file(painter.sandbox.path("layers.vox"));
        painter.press("Hide wing");
        painter.press(answer);
        painter.keys("Ctrl+S");
        let saved = scene(&painter.sandbox.read("layers.vox"));
        assert_eq!(
            (saved.instances(0).len(), saved.layers == file.layers),
            (voxels, keeps_layer),
            "{answer}"
        );
    }
}
