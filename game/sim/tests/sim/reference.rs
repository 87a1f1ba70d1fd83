//! The files that are generated from the declarations of `world`.

use voxcade_harness::assert_generated;

#[test]
fn the_types_that_voxbake_embeds_are_current() {
    assert_generated("crates/script/src/modules/world.d.luau", &voxcade_sim::script_types());
}

#[test]
fn the_reference_page_is_current() {
    assert_generated("docs/reference/world-scripts.md", &voxcade_sim::script_reference());
}
