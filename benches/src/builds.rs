//! Whole runs of `voxbake build`.

use std::path::Path;

use crate::measure::{Usage, best_of, show, voxbake};
use crate::project::{egg, mixed, small_egg, write};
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
    let (many, one) = (mixed(2000), mixed(100));
    write(one.path(), "src/huge.vox", egg([256; 3], &mut Random(2)));
    for (what, folder) in [("2,000 assets", many.path()), ("a 256³ model and 100 assets", one.path())] {
        let [single, double] = best_of(9, [&mut || cold(folder, "1").wall, &mut || cold(folder, "2").wall]);
        show(&format!("{what}, one thread"), single, "by the wall clock");
        show(&format!("{what}, two threads"), double, format!("{:.2}× faster", single / double));
    }
}

pub fn rebuild() {
    let (folder, mut random) = (mixed(10_000), Random(2));
    let folder = folder.path();
    let mut after_change = || {
        write(folder, "src/0/a0.vox", small_egg(&mut random));
        build(folder, "1").cpu
    };
    let [first, same, changed] =
        best_of(3, [&mut || cold(folder, "1").cpu, &mut || build(folder, "1").cpu, &mut after_change]);
    show("10,000 assets, cold", first, "");
    show("after no change", same, format!("{:.1}× faster", first / same));
    show("after one change", changed, format!("{:.1}× faster", first / changed));
}

pub fn scale() {
    let (small, large, mut peak) = (mixed(1000), mixed(10_000), 0.0);
    let mut large = || {
        let used = cold(large.path(), "2");
        peak = used.peak_mib.max(peak);
        used.cpu
    };
    let [small, large] = best_of(3, [&mut || cold(small.path(), "2").cpu, &mut large]);
    show("1,000 assets, cold", small, "");
    show("10,000 assets, cold", large, format!("{:.1}× the time, {peak:.0} MiB at most", large / small));
}
