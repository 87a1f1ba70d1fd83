//! Pose mode in the window: the gizmo, the dope sheet, the curves, and painting on a posed part.

use eframe::egui::{Event, Modifiers, PointerButton, Pos2, Vec2, pos2, vec2};
use voxcade_voxel::{Channel, Ease, RigClip, RigEvent};
use voxpaint::Editor;
use voxpaint::tools::Tool;

use crate::documents::{FIGURE, assert_near, bytes, outline, seen_pivot};
use crate::painter::Painter;

/// A bar along +X that the clip turns to lie along +Y, beside a block that stays.
const TURNED_BAR: &str = "vox.rename('bar') vox.color(10) vox.box(0, 0, 0, 7, 1, 0)
    vox.key('turn', 0, { rotation = { 0, 0, 90 } })
    vox.addPart('block') vox.box(-6, 5, 0, -3, 6, 0) vox.color(20)";

/// Two parts with keys at 0, 0.5 and 1 seconds.
const KEYED: &str = "vox.rename('a') vox.brush(0, 0, 0) vox.addPart('b') vox.brush(4, 0, 0)
    for _, name in { 'a', 'b' } do
        vox.part(name)
        for n = 0, 2 do vox.key('go', n / 2, { rotation = { 0, 0, 45 * n } }) end
    end";

impl Painter {
    fn editor(&self) -> &Editor {
        &self.app().workspace.editor
    }

    fn posing(script: &str) -> Self {
        let mut painter = Self::with(script);
        painter.keys("O");
        painter
    }

    /// The times of a node's rotation keys in the posed clip.
    fn key_times(&self, name: &str) -> Vec<f32> {
        let editor = self.editor();
        let track = editor.track(&editor.document.find(name).unwrap(), &editor.posed_clip().unwrap().name);
        track.rotation.iter().map(|key| key.time).collect()
    }

    /// Where a time is in a row of the panel, while that shows the whole of a clip of one second.
    fn at_time(&self, row: &str, time: f32) -> Pos2 {
        let area = self.widget("Ruler").rect().x_range().shrink(12.0);
        pos2(area.min + area.span() * time / 1.04, self.widget(row).rect().center().y)
    }

    fn voxel(&self, part: &str, cell: [i32; 3]) -> u8 {
        let document = self.editor().committed();
        let path = document.find(part).unwrap();
        let local = document.placement(&path, 0).inverse().cell(cell);
        document.cels[document.cel_at(&path, 0).unwrap()].cells.get(local)
    }
}

#[test]
fn a_ring_turns_a_part_by_any_angle_and_keys_it() {
    let mut painter = Painter::posing("vox.box(0, 0, 0, 5, 0, 0)");
    painter.stroke(&[painter.at_time("Ruler", 0.5)]);
    let centre = painter.app().on_screen([0.0; 3]).unwrap();
    let on_ring = |degrees: f32| centre + Vec2::angled(-degrees.to_radians()) * 76.0;
    painter.stroke(&[45.0, 150.0, 250.0, 282.0].map(on_ring));
    assert_eq!((painter.steps(), painter.key_times("part")), (vec!["Turn Z by 237°"], vec![0.0, 0.5]));
    painter.hold(Modifiers::COMMAND);
    painter.stroke(&[45.0, 12.0].map(on_ring));
    painter.hold(Modifiers::NONE);
    assert_eq!(painter.editor().posed_value(&[0], Channel::Rotation), [0.0, 0.0, 207.0]);

    painter.press("Move X");
    painter.enter("2.5");
    assert_eq!(painter.editor().posed_value(&[0], Channel::Position), [2.5, 0.0, 0.0]);
    assert_eq!(painter.editor().committed().scene.rig_clips(), [RigClip::new("idle", 1.0, true)]);
    painter.keys("Ctrl+Z Ctrl+Z Ctrl+Z");
    assert!(!painter.editor().has_keys(&[]) && !painter.app().is_modified());
}

#[test]
fn the_end_of_a_limb_is_dragged_and_the_pose_mirrored() {
    let mut painter = Painter::posing(FIGURE);
    painter.keys("Ctrl+9 X X");
    let [from, to] =
        [[-2.0, 0.0, 1.0], [-2.0, 3.0, 4.0]].map(|point| painter.app().on_screen(point).unwrap());
    painter.stroke(&[from, to]);
    assert_near(seen_pivot(painter.editor(), "left foot", "idle", 0.0), [-2.0, 3.0, 4.0]);
    painter.keys("Ctrl+C Period Period Alt+V");
    assert_near(seen_pivot(painter.editor(), "right foot", "idle", 0.1), [2.0, 3.0, 4.0]);
    assert_near(seen_pivot(painter.editor(), "left foot", "idle", 0.1), [-2.0, 0.0, 1.0]);
    assert_eq!(painter.steps(), ["Reach", "Paste mirrored"]);
}

#[test]
fn keys_are_dragged_boxed_eased_copied_and_deleted() {
    let mut painter = Painter::posing(KEYED);
    painter.stroke(&[0.5, 0.4, 0.26].map(|time| painter.at_time("Keys of b", time)));
    assert_eq!((painter.key_times("a"), painter.key_times("b")), (vec![0.0, 0.5, 1.0], vec![0.0, 0.25, 1.0]));
    assert_eq!(painter.steps(), ["Move keys"]);

    painter.stroke(&[painter.at_time("Keys of a", 0.1), painter.at_time("Keys of b", 0.7)]);
    painter.press("Ease");
    painter.press("Step");
    let eases = Vec::from_iter(painter.editor().track(&[1], "go").rotation.iter().map(|key| key.ease));
    assert_eq!(eases, [Ease::Linear, Ease::Step, Ease::Linear]);
    painter.keys("Ctrl+X");
    painter.stroke(&[painter.at_time("Ruler", 0.6)]);
    painter.keys("Ctrl+V");
    assert_eq!((painter.key_times("a"), painter.key_times("b")), (vec![0.0, 0.85, 1.0], vec![0.0, 0.6, 1.0]));
    painter.keys("Ctrl+A Delete");
    assert!(!painter.editor().has_keys(&[]) && painter.cells().count() == 2);
}

#[test]
fn a_key_is_dragged_along_its_curve() {
    let mut painter = Painter::posing(KEYED);
    painter.press("Curves");
    let middle = painter.at_time("Curve view", 0.5);
    let quarter = painter.widget("Curve view").rect().height() / 4.0 - 6.0;
    painter.stroke(&[middle, middle - vec2(2.0, quarter)]);
    let key = painter.editor().track(&[0], "go").rotation[1];
    assert!(key.time == 0.5 && key.value[0] == 0.0 && (key.value[2] - 67.5).abs() <= 0.5, "{key:?}");
}

#[test]
fn an_undo_in_the_middle_of_a_drag_ends_it() {
    let mut painter = Painter::posing(KEYED);
    let before = bytes(painter.editor().committed());
    painter.button(painter.at_time("Keys of a", 0.5), PointerButton::Primary, true);
    painter.send(Event::PointerMoved(painter.at_time("Keys of a", 0.3)));
    painter.keys("Ctrl+Z");
    painter.button(painter.at_time("Keys of a", 0.8), PointerButton::Primary, false);
    assert!(bytes(painter.editor().committed()) == before);
}

#[test]
fn clips_and_events_are_made_renamed_and_played() {
    let mut painter = Painter::posing(&format!("{KEYED} vox.clip('go', 0, 0)"));
    painter.press("Rename clip");
    painter.enter("walk");
    assert_eq!(painter.editor().committed().scene.clips()[0].name, "walk");
    painter.press("Duplicate rig clip");
    painter.press("Add event");
    painter.enter("step");
    painter.stroke(&[0.0, 0.3].map(|time| painter.at_time("Add event", time)));
    painter.press("Loop");
    let mut wanted = RigClip::new("walk 2", 1.0, false);
    wanted.events.push(RigEvent::new(0.3, "step"));
    assert_eq!((painter.editor().posed_clip().unwrap(), painter.key_times("b").len()), (wanted, 3));

    painter.keys("Enter");
    painter.ui.run_steps(5);
    let time = |painter: &Painter| painter.editor().playhead.as_ref().unwrap().time;
    assert!((0.1..0.9).contains(&time(&painter)));
    painter.ui.run_steps(30);
    assert_eq!(time(&painter), 1.0);
    painter.press("Delete rig clip");
    painter.keys("Shift+O");
    assert!(painter.editor().playhead.is_none() && painter.app().workspace.tool == Tool::Brush);
    painter.press("Clip");
    painter.press("walk");
    painter.press("Clip name");
    painter.enter("run");
    assert_eq!(painter.editor().clip_names(), ["run"]);
}

#[test]
fn tools_meet_a_posed_part_where_it_is_seen() {
    let mut painter = Painter::posing(TURNED_BAR);
    // Seen at (-1, 5) is the voxel that rests at (5, 0).
    painter.keys("G");
    painter.draw(&[[-1, 5], [-4, 5]]);
    assert_eq!([[5, 0, 0], [5, 1, 0], [4, 0, 0]].map(|cell| painter.voxel("bar", cell)), [20, 20, 10]);
    assert_eq!([[-3, 5, 0], [-4, 5, 0], [-5, 5, 0]].map(|cell| painter.voxel("block", cell)), [20, 20, 10]);
    painter.keys("T B");
    painter.draw(&[[-1, 1], [-1, 3]]);
    assert_eq!([0, 1, 3, 4].map(|x| painter.voxel("bar", [x, 0, 1])), [0, 20, 20, 0]);
    painter.keys("V");
    painter.draw(&[[-1, 8]]);
    assert_eq!(painter.voxel("bar", [8, 0, 0]), 20);

    painter.keys("Shift+M");
    painter.stroke(&[painter.above([-2, 7]) + vec2(-4.0, 4.0), painter.above([1, 9])]);
    let selected: Vec<_> = painter.editor().committed().selection.iter().map(|(cell, _)| cell).collect();
    assert_eq!(selected, [[7, 0, 0], [8, 0, 0], [7, 1, 0]]);
    painter.keys("Ctrl+D Shift+P");
    painter.draw(&[[-1, 6]]);
    assert_near(seen_pivot(painter.editor(), "muzzle", "turn", 0.0), [-0.5, 6.5, 1.0]);
}

#[test]
fn a_row_that_is_dropped_on_a_part_follows_it() {
    let mut painter =
        Painter::with("vox.rename('arm') vox.box(0, 0, 0, 1, 1, 5) vox.addPart('hand') vox.addPart('ring')");
    painter.drop_on("hand", "arm");
    painter.press("ring");
    painter.press("Parent");
    painter.pick("    hand");
    let names = |painter: &Painter| outline(painter.editor().committed());
    assert_eq!(names(&painter), ["arm joint", ">arm", ">hand joint", ">>hand", ">>ring"]);
    assert!(!painter.says("arm joint"));
    painter.press("arm");
    painter.menu("Part", "Place pivots");
    painter.keys("Enter");
    assert_eq!(painter.editor().document.pivot(&[0], 0), [1.0, 1.0, 6.0]);
    let [ring, arm] = ["ring", "arm"].map(|label| painter.widget(label).rect());
    painter.stroke(&[ring.center(), ring.center() + vec2(9.0, 0.0), arm.center_top() + vec2(0.0, 2.0)]);
    assert_eq!(names(&painter)[..2], ["ring", "arm joint"]);
}

#[test]
fn a_rig_is_baked_in_one_step_and_exported_as_a_gif_and_a_sheet() {
    let mut painter = Painter::posing(KEYED);
    painter.keys("Ctrl+E");
    painter.press(".gif");
    painter.press("Export…");
    painter.enter_path("go.gif");
    let starts_a_frame = |bytes: &&[u8]| *bytes == [0x21, 0xf9, 0x04];
    assert_eq!(painter.sandbox.read("go.gif").windows(3).filter(starts_a_frame).count(), 25);
    painter.keys("Ctrl+E");
    painter.press(".png");
    painter.press("A sprite sheet");
    painter.press("Export…");
    painter.enter_path("go.png");
    assert_eq!(image::image_dimensions(painter.sandbox.path("go.png")).unwrap(), (12 * 64, 8 * 64));

    let before = bytes(painter.editor().committed());
    painter.menu("Rig", "Bake to voxel frames");
    painter.keys("Enter");
    assert_eq!(
        (painter.steps(), painter.editor().document.scene.frame_count()),
        (vec!["Bake to voxel frames"], 12)
    );
    painter.keys("Comma");
    assert!(painter.cells().get([0, 4, 0]) != 0 && painter.cells().get([4, 0, 0]) == 0);
    painter.keys("Ctrl+Z");
    assert!(bytes(painter.editor().committed()) == before && painter.editor().playhead.is_some());
}

#[test]
fn a_frame_gets_a_duration_of_its_own() {
    let mut painter = Painter::with("vox.addFrame() vox.brush(0, 0, 0)");
    painter.press("Frame duration");
    painter.enter("2000");
    painter.keys("Enter");
    painter.ui.run_steps(30);
    assert_eq!((painter.editor().frame, painter.editor().committed().scene.durations().0[&0]), (0, 2.0));
}
