//! Reading a source file, on several threads if it is large.

use std::path::Path;

use voxcade_files::FileError;

/// Like [`voxcade_files::read`]. `length` is what the file was last seen to have.
pub fn read(path: &Path, length: u64) -> Result<Vec<u8>, FileError> {
    match read_in_parts(path, length) {
        Some(bytes) => Ok(bytes),
        None => voxcade_files::read(path),
    }
}

/// None if it is not worth it, or if anything is amiss, which the plain way then reports.
#[cfg(unix)]
fn read_in_parts(path: &Path, length: u64) -> Option<Vec<u8>> {
    use std::os::unix::fs::FileExt;

    use rayon::prelude::*;

    const PART: usize = 4 << 20;

    if length <= 2 * PART as u64 || rayon::current_num_threads() == 1 {
        return None;
    }
    let file = std::fs::File::open(path).ok()?;
    let mut bytes: Vec<u8> = bytemuck::try_zeroed_vec(length.try_into().ok()?).ok()?;
    let read = |(number, part): (usize, &mut [u8])| file.read_exact_at(part, (number * PART) as u64);
    bytes.par_chunks_mut(PART).enumerate().try_for_each(read).ok()?;
    let is_whole = file.read_at(&mut [0], length).ok()? == 0;
    is_whole.then_some(bytes)
}

#[cfg(not(unix))]
fn read_in_parts(_: &Path, _: u64) -> Option<Vec<u8>> {
    None
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;

    #[test]
    fn a_large_file_is_read_whole_even_if_its_length_has_changed() {
        let bytes: Vec<u8> = (0..(9 << 20) + 5).map(|index: u32| (index % 251) as u8).collect();
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("large");
        std::fs::write(&path, &bytes).unwrap();
        let two_threads = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
        for length in [bytes.len() - 1, bytes.len(), bytes.len() + 1] {
            assert!(two_threads.install(|| read(&path, length as u64)).unwrap() == bytes);
        }
    }
}
