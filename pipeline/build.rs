//! Fingerprints the code that bakes, so that a cache is never shared between builds that differ.

fn main() -> std::io::Result<()> {
    let mut hasher = blake3::Hasher::new();
    let crates =
        ["codec", "defs", "derive", "files", "pack", "script", "synth", "trace", "voxel", "voxelize"]
            .map(|name| format!("../crates/{name}/src"));
    for root in crates.into_iter().chain(["src", "../Cargo.lock"].map(String::from)) {
        println!("cargo::rerun-if-changed={root}");
        for entry in walkdir::WalkDir::new(root).sort_by_file_name().into_iter().flatten() {
            if entry.file_type().is_file() {
                // A checkout on Windows may have other line ends.
                let mut bytes = std::fs::read(entry.path())?;
                bytes.retain(|&byte| byte != b'\r');
                hasher.update(&bytes);
            }
        }
    }
    println!("cargo::rustc-env=VOXBAKE_FINGERPRINT={}", hasher.finalize());
    Ok(())
}
