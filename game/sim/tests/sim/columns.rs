//! What a `batch` handler is given, and what is kept of it.

use glam::Vec3;
use voxcade_sim::Input;

use crate::rig::{Play, play_scripts};

/// Each of `events` is some keys of an event, whose entities join a system with these columns and this body.
fn system(columns: &str, body: &str, events: &[&str]) -> Play {
    let source = format!(
        "return {{ fields = {{ own = 5 }}, columns = {{ {columns} }},\nbatch = function(columns, count) {body} end }}"
    );
    let member = r#"{"type": "Systems", "join": [{"system": "work"}]}"#;
    let events: Vec<_> =
        events.iter().map(|event| format!("{{{}}}", event.replace("MEMBER", member))).collect();
    play_scripts(&[("work", &source)], &format!(r#""events": [{}]"#, events.join(",")))
}

const ONE: &str = r#""name": "it", "position": [1, 2, 3], "components": [MEMBER]"#;

#[test]
fn a_column_may_be_one_axis_of_a_vector() {
    let body = "local y, z = columns['Transform.position.y'], columns['Transform.position.z'] \
                bulk.mul(z, z, y) bulk.copy(y, 1e9) print(buffer.len(y))";
    let mut play = system("'Transform.position.y', 'Transform.position.z'", body, &[ONE]);
    assert_eq!(play.to(1).printed(), ["4"]);
    assert_eq!(play.entities.position(play.id("it")), Vec3::new(1.0, 1e6, 6.0));
}

#[test]
fn members_get_their_own_numbers_whether_or_not_they_lie_in_order() {
    let body = "local at = columns['Transform.position'] bulk.add(at, at, columns['LinearVelocity.acceleration']) \
                bulk.copy(columns['LinearVelocity.acceleration'], vector.zero) \
                bulk.add(columns['Transform.rotation.y'], columns['Transform.rotation.y'], 1)";
    let events = [
        r#""count": 300, "offset": [1, 0, 0], "components": [MEMBER]"#,
        r#""count": 3, "components": [MEMBER, {"type": "AutoDestroy", "lifeTime": 0.01}]"#,
        r#""count": 300, "position": [300, 0, 0], "offset": [1, 0, 0],
           "components": [MEMBER, {"type": "LinearVelocity", "acceleration": [0, 7, 0]}]"#,
    ];
    let mut play =
        system("'Transform.position', 'Transform.rotation.y', 'LinearVelocity.acceleration'", body, &events);
    let transforms = &play.to(3).entities.tables.transform;
    assert_eq!(transforms.ids().len(), 600);
    for (id, transform) in transforms.iter() {
        let (x, y) = if id.index < 300 { (id.index, 0.0) } else { (id.index - 3, 7.0) };
        assert_eq!((transform.position, transform.rotation), (Vec3::new(x as f32, y, 0.0), Vec3::Y * 3.0));
    }
}

#[test]
fn nothing_is_left_in_a_buffer_from_the_last_turn() {
    let body = "local entity, drag = columns.entity, columns['LinearVelocity.drag'] \
                print(buffer.readf64(entity, 0) == world.find('it'), buffer.readf32(drag, 0), buffer.readf32(columns.own, 0)) \
                bulk.copy(entity, 9) bulk.copy(drag, 9) bulk.copy(columns.own, 9) \
                columns.own = buffer.create(8) bulk.copy(columns.own, 6)";
    assert_eq!(system("'LinearVelocity.drag'", body, &[ONE]).to(2).printed(), ["true 0 5", "true 0 6"]);
}

#[test]
fn a_column_that_cannot_be_kept_stops_the_run() {
    for (columns, body, cause) in [
        ("", "bulk.copy(columns.own, 1 / 0)", "work:2: `own` was set to inf"),
        (
            "'Transform.scale'",
            "bulk.copy(columns['Transform.scale'], 0 / 0)",
            "work:2: `Transform.scale` was set to NaN",
        ),
        ("", "columns.own = nil", "work:2: the column `own` was taken away"),
        ("'Transform.scale.x'", "", "the column `Transform.scale.x` is not a component's field"),
        ("'Transform.position.w'", "", "the column `Transform.position.w` is not a component's field"),
    ] {
        let fault = system(columns, body, &[ONE]).world.step(Input::default()).unwrap_err().0;
        assert!(fault.contains(cause), "{body}: {fault}");
    }
}
