//! Arithmetic on whole buffers.

use voxcade_script::BULK_SIGNATURES;
use voxcade_sim::Input;

use crate::rig::play_scripts;

const LEVEL: &str = r#""script": "rules""#;

#[test]
fn every_function_writes_what_its_loop_would() {
    let mut play = play_scripts(&[("rules", include_str!("bulk.luau"))], LEVEL);
    assert_eq!(play.to(1).printed(), [BULK_SIGNATURES.len().to_string()]);
}

#[test]
fn a_wrong_call_names_its_line_and_what_was_wanted() {
    for (call, cause) in [
        ("bulk.add(1, 2, 3)", "bulk.add: expected `out` to be a buffer of 4 bytes a number, got number"),
        ("bulk.abs(buffer.create(5), 1)", "got a buffer of 5 bytes"),
        ("bulk.add(buffer.create(8), 1)", "expected `b` to be a number or a buffer of 8 bytes, got nil"),
        ("bulk.copy(buffer.create(8), vector.one)", "got vector"),
        (
            "bulk.sin(buffer.create(24), buffer.create(12))",
            "a vector, or a buffer of 24 or 8 bytes, got a buffer of 12",
        ),
        ("bulk.abs(buffer.create(8), 1, 2)", "too many arguments"),
    ] {
        let source = format!("\nreturn {{ update = function() {call} end }}");
        let fault = play_scripts(&[("rules", &source)], LEVEL).world.step(Input::default()).unwrap_err().0;
        assert!(fault.contains("rules:2: ") && fault.contains(cause), "{call}: {fault}");
    }
}

#[test]
fn a_script_may_have_a_global_of_that_name() {
    let source = "bulk = { add = 7 } return { spawn = function() print(bulk.add) end }";
    assert_eq!(play_scripts(&[("rules", source)], LEVEL).to(1).printed(), ["7"]);
}
