//! The sizes of the corpus with `--compress`, beside what `gltfpack -cc` makes of our plain files.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::corpus;
use crate::measure::{usage, voxbake};

const SIDES: [&str; 3] = ["plain", "gltfpack", "compressed"];

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::create_dir(folder.join("in")).unwrap();
    fs::create_dir(folder.join("gltfpack")).unwrap();
    let files = corpus::files();
    for (index, (path, _)) in files.iter().enumerate() {
        fs::copy(path, folder.join(format!("in/{index}.vox"))).unwrap();
    }
    voxbake(folder, &["export", "in", "-o", "plain"]);
    voxbake(folder, &["export", "in", "-o", "compressed", "--compress"]);

    let mut sizes = Vec::new();
    let mut zipped_sizes = Vec::new();
    for index in 0..files.len() {
        let paths = SIDES.map(|side| folder.join(format!("{side}/{index}.glb")));
        let mut gltfpack = Command::new("gltfpack");
        gltfpack.arg("-cc").arg("-i").arg(&paths[0]).arg("-o").arg(&paths[1]);
        assert!(usage(&mut gltfpack).succeeded);
        sizes.push(paths.each_ref().map(|path| path.metadata().unwrap().len()));
        zipped_sizes.push(paths.each_ref().map(|path| gzipped_size(path)));
    }
    show_sizes("as they are", &sizes);
    show_sizes("after gzip", &zipped_sizes);
}

fn gzipped_size(path: &Path) -> u64 {
    let output = Command::new("gzip").args(["--stdout", "--no-name"]).arg(path).output().expect("gzip");
    assert!(output.status.success());
    output.stdout.len() as u64
}

/// Each file has a size for each of [`SIDES`].
fn show_sizes(what: &str, files: &[[u64; 3]]) {
    let [plain, gltfpack, ours] = [0, 1, 2].map(|side| files.iter().map(|sizes| sizes[side]).sum::<u64>());
    let larger = files.iter().filter(|[_, gltfpack, ours]| ours > gltfpack).count();
    let ratio = ours as f64 / gltfpack as f64;
    println!("  {what}: plain {plain} bytes, gltfpack -cc {gltfpack}, --compress {ours}");
    println!("    {ratio:.2}× gltfpack's, and larger in {larger} of {} files", files.len());
}
