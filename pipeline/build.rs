//! Fingerprints the code that bakes, so that a cache is never shared between builds that differ.

fn main() -> std::io::Result<()> {
    let mut hasher = blake3::Hasher::new();
    for root in ["src", "../crates/files/src", "../crates/pack/src", "../crates/voxel/src", "../Cargo.lock"] {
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
