//! Packs that today's `voxbake` writes, as the reader of release 0.1.0 sees them.

use std::collections::BTreeMap;

use voxcade_harness::{Sandbox, fixture, repository};
use voxcade_pack::{Entry, Kind, Pack};

use crate::project::{PACK, Project};

fn released_sources() -> Sandbox {
    let sandbox = Sandbox::default();
    for file in std::fs::read_dir(repository("tests/fixtures/v1/source")).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        sandbox.write(&name, fixture(&format!("source/{name}")));
    }
    sandbox
}

/// The order of a shape's quads is the mesher's choice. So a shape counts only by its length, which stands in
/// its model in place of its name.
fn contents(pack: &Pack) -> BTreeMap<(Kind, String), Vec<u8>> {
    let mut contents = BTreeMap::new();
    for Entry { kind, name, .. } in pack.entries().unwrap() {
        let bytes = match kind {
            Kind::Shape => continue,
            Kind::Model => with_shapes_as_lengths(pack, &name).into_bytes(),
            _ => pack.bytes(kind, &name).unwrap().to_vec(),
        };
        contents.insert((kind, name), bytes);
    }
    contents
}

fn with_shapes_as_lengths(pack: &Pack, model: &str) -> String {
    let mut text = pack.text(Kind::Model, model).unwrap().to_owned();
    for shape in pack.model(model).unwrap().shapes() {
        let length = pack.bytes(Kind::Shape, shape).unwrap().len();
        text = text.replace(shape, &length.to_string());
    }
    text
}

/// The entries that `pack` has beside those which the release baked, and which must be as they were.
#[track_caller]
fn added_entries(pack: &Pack) -> Vec<(Kind, String)> {
    let released = Pack::from_vec(fixture("game.vxpack")).unwrap();
    assert_eq!(pack.format_version(), released.format_version());
    let mut entries = contents(pack);
    for (id, bytes) in contents(&released) {
        assert!(entries.remove(&id) == Some(bytes), "{id:?}");
    }
    entries.into_keys().collect()
}

/// Fields 0 to 3 of a bulk entry, and the length of its array 0.
fn start_of_bulk(entry: &[u8]) -> ([u32; 4], u32) {
    let word = |index: usize| u32::from_le_bytes(entry.as_chunks().0[index]);
    let first_array = 2 + word(0) as usize;
    ([2, 3, 4, 5].map(word), word(first_array + 1))
}

#[test]
fn sources_that_use_nothing_new_bake_to_the_entries_that_the_release_wrote() {
    assert_eq!(added_entries(&released_sources().bake()), []);
}

#[test]
fn new_content_changes_no_other_entry_and_compressed_music_passes_for_silence() {
    let sandbox = released_sources();
    sandbox.write("music.ogg", include_bytes!("music.ogg"));
    sandbox.write("tone.mp3", include_bytes!("tone.mp3"));
    sandbox.write(
        "tables.json",
        r#"{"tables": {"items": {"key": "id", "fields": {"id": "int"}, "rows": [{"id": 1}]}}}"#,
    );
    sandbox.run("voxbake build").ok();
    let pack = sandbox.pack(PACK);
    let added = [(Kind::Sound, "music"), (Kind::Sound, "tone"), (Kind::Table, "items")];
    assert_eq!(added_entries(&pack), added.map(|(kind, name)| (kind, name.to_owned())));
    assert_eq!(start_of_bulk(pack.bytes(Kind::Sound, "music").unwrap()), ([8000, 1, 0, 0], 0));
}
