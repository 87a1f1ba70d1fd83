//! Whole runs of `voxbake build`.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::time::Instant;

use tempfile::TempDir;

use crate::measure::{Usage, best_of, cpu_time, show, voxbake};
use crate::project::{disc, disc_of, egg, mixed, small_egg, write};
use crate::random::Random;

fn build(folder: &Path, threads: &str) -> Usage {
    voxbake(folder, &["build", "src", "--cache", "cache", "-o", "main.vxpack", "--jobs", threads])
}

/// With an empty cache and no pack. The system has the sources in memory.
fn cold(folder: &Path, threads: &str) -> Usage {
    // A file system is slow to reuse what was just deleted, so the old cache is only moved aside.
    std::fs::rename(folder.join("cache"), tempfile::tempdir_in(folder).unwrap().keep()).ok();
    std::fs::remove_file(folder.join("main.vxpack")).ok();
    build(folder, threads)
}

pub fn threads() {
    compare_threads("2,000 assets", || mixed(2000));
    compare_threads("a 256³ model and 100 assets", || {
        let folder = mixed(100);
        write(folder.path(), "src/huge.vox", egg([256; 3], &mut Random(2)));
        folder
    });
}

fn compare_threads(what: &str, project: fn() -> TempDir) {
    let folders = [project(), project(), mixed(1)];
    let [folder, twin, least] = folders.each_ref().map(TempDir::path);
    let mut single = || cold(folder, "1").wall;
    let mut double = || cold(folder, "2").wall;
    // Two builds that share nothing show what the machine's second core is worth.
    let mut side_by_side = || {
        std::thread::scope(|scope| {
            let other = scope.spawn(|| cold(twin, "1").wall);
            (cold(folder, "1").wall + other.join().unwrap()) / 2.0
        })
    };
    let mut unshared = || cold(least, "1").wall + time_to_store(folder).unwrap();
    let [single, double, pair, unshared] =
        best_of(25, [&mut single, &mut double, &mut side_by_side, &mut unshared]);
    show(&format!("{what}, one thread"), single, "by the wall clock");
    show(&format!("{what}, two threads"), double, format!("{:.2}× faster", single / double));
    show("each of two such builds side by side", pair, "");
    show("building one small model, storing this pack", unshared, "");
    let floor = unshared + (pair - unshared) / 2.0;
    show("the floor: that, and half of the rest", floor, format!("{:.2}× faster", single / floor));
}

/// A second thread cannot share these seconds: a pack starts with a hash of all its entries, so it is written
/// once they are all there.
fn time_to_store(folder: &Path) -> io::Result<f64> {
    let pack = std::fs::read(folder.join("main.vxpack"))?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    let started = Instant::now();
    file.write_all(&pack)?;
    file.as_file().sync_all()?;
    Ok(started.elapsed().as_secs_f64())
}

pub fn rebuild() {
    let folder = mixed(10_000);
    let folder = folder.path();
    let after_change = |name: &str, bytes: Vec<u8>| {
        write(folder, name, bytes);
        build(folder, "1").cpu
    };
    // So that no round is spared the removal of an older copy, or finds the sprite with another size.
    cold(folder, "1");
    look_and_copy(folder).unwrap();
    write(folder, "src/0/a15.png", disc_of(40, &mut Random(5)));
    let mut eggs = Random(2);
    let mut colors = Random(3);
    let mut discs = Random(4);
    let [first, same, model, repainted, resized, floor] = best_of(
        5,
        [
            &mut || cold(folder, "1").cpu,
            &mut || build(folder, "1").cpu,
            &mut || after_change("src/0/a0.vox", small_egg(&mut eggs)),
            &mut || after_change("src/0/a15.png", disc_of(40, &mut colors)),
            &mut || after_change("src/0/a14.png", disc(&mut discs)),
            &mut || cpu_time(|| look_and_copy(folder).unwrap()),
        ],
    );
    show("10,000 assets, cold", first, "");
    for (what, time) in [
        ("after no change", same),
        ("after a change to a model", model),
        ("after a change to a sprite's pixels", repainted),
        ("after a change to a sprite's size", resized),
        ("the floor: look at each file, copy the pack", floor),
    ] {
        show(what, time, format!("{:.1}× faster", first / time));
    }
}

/// What no build after a change can do without, if it is to put a whole new pack in the old one's place.
fn look_and_copy(folder: &Path) -> io::Result<()> {
    for inner in folder.join("src").read_dir()? {
        for file in inner?.path().read_dir()? {
            file?.metadata()?;
        }
    }
    let mut copy = File::create(folder.join("copy.tmp"))?;
    io::copy(&mut File::open(folder.join("main.vxpack"))?, &mut copy)?;
    copy.sync_all()?;
    std::fs::rename(folder.join("copy.tmp"), folder.join("copy.vxpack"))
}

pub fn scale() {
    let small = mixed(1000);
    let large = mixed(10_000);
    let mut peak = 0.0;
    let mut large = || {
        let used = cold(large.path(), "2");
        peak = used.peak_mib.max(peak);
        used.cpu
    };
    let [small, large] = best_of(3, [&mut || cold(small.path(), "2").cpu, &mut large]);
    show("1,000 assets, cold", small, "");
    show("10,000 assets, cold", large, format!("{:.1}× the time, {peak:.0} MiB at most", large / small));
}
