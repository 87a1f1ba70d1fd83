//! Builds whose definitions ask for too much.

use serde_json::{Map, json};
use voxcade_harness::Sandbox;

use crate::limits::cramped;

#[test]
fn sounds_that_overfill_a_pack_are_refused_before_any_is_rendered() {
    // 100 beats at 10 a minute are the longest piece, and 37 MiB.
    let piece = json!({"tempo": 10, "stepsPerBeat": 1, "tracks": [{"notes": ["C4 ".repeat(100)]}]});
    let effect = json!({"tones": [{"delay": 30, "duration": 30}]});
    for (table, sound, count) in [("music", piece, 60), ("sounds", effect, 600)] {
        let sounds: Map<_, _> = (0..count).map(|index| (format!("s{index:03}"), sound.clone())).collect();
        let sandbox = Sandbox::default();
        sandbox.write("a.json", json!({table: sounds}).to_string());
        cramped(&sandbox, "voxbake build").fails(1, &["past the limit of 2 GiB", "`s000`, `s001`"]);
    }
}
