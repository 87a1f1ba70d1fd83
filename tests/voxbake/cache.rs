//! The cache: reused, damaged, moved, shared and pruned.

use std::fs::{self, File};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use voxcade_harness::Sandbox;

use crate::art::cube;
use crate::project::{PACK, Project, game};

/// Builds `src`, and returns how many files were imported and how many came from the cache.
#[track_caller]
pub fn build(sandbox: &Sandbox, flags: &str) -> [u64; 2] {
    let reply = sandbox.run(&format!("voxbake build src --json {flags}")).ok().json();
    ["imported", "cached"].map(|key| reply[key].as_u64().unwrap())
}

pub fn entries(sandbox: &Sandbox) -> Vec<PathBuf> {
    sandbox
        .files("cache")
        .into_iter()
        .filter(|path| path.extension().is_some_and(|end| end == "bake"))
        .collect()
}

#[test]
fn only_new_bytes_or_settings_are_imported() {
    let sandbox = game("src");
    assert_eq!(
        [build(&sandbox, ""), build(&sandbox, ""), build(&sandbox, "--no-cache")],
        [[4, 0], [0, 4], [4, 0]]
    );
    sandbox.write("src/models/crate.vox", cube(2, 2));
    assert_eq!(build(&sandbox, ""), [1, 3]);
    sandbox.write(
        "src/voxbake.json",
        r#"{"rules": [{"match": "spark", "trim": false}, {"match": "*", "keep": true}]}"#,
    );
    assert_eq!(build(&sandbox, ""), [1, 3]);
    fs::rename(sandbox.path("src/models"), sandbox.path("src/renamed")).unwrap();
    assert_eq!(build(&sandbox, ""), [0, 4]);
}

#[test]
fn a_variable_names_the_cache_unless_the_call_does() {
    let sandbox = game("src");
    for (flag, folder) in [("--cache named", "named"), ("", "chosen")] {
        assert!(!sandbox.path("chosen").exists());
        let mut build = sandbox.command(&format!("voxbake build src {flag}"));
        voxcade_harness::Ran::from(build.env("VOXCADE_CACHE_DIR", sandbox.path("chosen"))).ok();
        assert!(sandbox.path(folder).join("imports").exists());
    }
}

#[test]
fn warnings_come_back_from_the_cache() {
    let sandbox = Sandbox::default();
    sandbox.write("src/hollow.vox", cube(2, 0));
    for summary in ["1 file imported", "1 cached"] {
        sandbox.run("voxbake build src").fails(0, &["hollow.vox: warning: the model is empty", summary]);
    }
}

#[test]
fn damaged_entries_are_rebuilt() {
    let sandbox = game("src");
    build(&sandbox, "--cache cache");
    let clean = sandbox.read(PACK);
    let damages: [fn(&mut Vec<Vec<u8>>); 4] = [
        |entries| entries.iter_mut().for_each(|bytes| *bytes.last_mut().unwrap() ^= 1),
        |entries| entries.iter_mut().for_each(|bytes| bytes.truncate(bytes.len() / 2)),
        |entries| entries.iter_mut().for_each(Vec::clear),
        |entries| entries.rotate_left(1),
    ];
    for damage in damages {
        let paths = entries(&sandbox);
        let mut contents = paths.iter().map(|path| fs::read(path).unwrap()).collect();
        damage(&mut contents);
        paths.iter().zip(contents).for_each(|(path, bytes)| fs::write(path, bytes).unwrap());
        assert_eq!(build(&sandbox, "--cache cache"), [4, 0]);
        assert!(sandbox.read(PACK) == clean);
        assert_eq!(build(&sandbox, "--cache cache"), [0, 4]);
    }
}

#[test]
fn a_copied_cache_serves_another_checkout() {
    let here = game("src");
    let there = game("src");
    build(&here, "--cache cache");
    for path in here.files("cache") {
        let name = path.strip_prefix(here.path("cache")).unwrap().to_str().unwrap();
        there.write(&format!("restored/{name}"), fs::read(&path).unwrap());
    }
    assert_eq!(build(&there, "--cache restored"), [0, 4]);
    assert!(there.read(PACK) == here.read(PACK));
}

#[test]
fn builds_share_a_cache_while_it_is_cleared() {
    let sandbox = game("src");
    (0..30).for_each(|index| sandbox.write(&format!("src/more/{index}.vox"), cube(3, 1 + index)));
    build(&sandbox, "--no-cache");
    std::thread::scope(|scope| {
        for index in 0..4 {
            let sandbox = &sandbox;
            scope.spawn(move || {
                for _ in 0..3 {
                    build(sandbox, &format!("--cache cache -o {index}.vxpack"));
                    assert!(sandbox.read(&format!("{index}.vxpack")) == sandbox.read(PACK));
                }
            });
        }
        (0..5).for_each(|_| drop(sandbox.run("voxbake cache clear --cache cache").ok()));
    });
}

#[test]
fn pruning_removes_the_oldest_entries_and_nothing_else() {
    let sandbox = game("src");
    sandbox.write("cache/mine.txt", "not the cache's");
    // A build with a report saves no state, so every entry is a source's.
    build(&sandbox, "--cache cache --report report.html");
    let all = entries(&sandbox);
    for (path, days) in all.iter().zip([0, 1, 2, 3, 40]) {
        let used = SystemTime::now() - Duration::from_secs(days * 86_400);
        File::options().append(true).open(path).unwrap().set_modified(used).unwrap();
    }
    let cache =
        |action: &str| sandbox.run(&format!("voxbake cache {action} --cache cache --json")).ok().json();
    assert_eq!(cache("info")["entries"], 5);
    assert_eq!(cache("prune")["removedEntries"], 1);
    assert_eq!(entries(&sandbox), all[..4]);
    let newest: u64 = all[..2].iter().map(|path| path.metadata().unwrap().len()).sum();
    assert_eq!(cache(&format!("prune --max-size {newest}"))["bytes"], newest);
    assert_eq!(entries(&sandbox), all[..2]);
    assert_eq!(cache("clear")["entries"], 0);
    assert_eq!(build(&sandbox, "--cache cache"), [4, 0]);
    assert_eq!(sandbox.text("cache/mine.txt"), "not the cache's");
}

#[test]
fn a_cache_that_cannot_be_written_is_only_a_warning() {
    let sandbox = game("src");
    sandbox.write("cache", "a file");
    sandbox
        .run("voxbake build src --cache cache")
        .fails(0, &["warning: cannot write to the cache", "1 warning"]);
}
