//! Putting a file in another's place.

use std::path::Path;
use std::{fs, io};

/// Like [`fs::rename`], also if another program has the old file open, as the game has its pack.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    match fs::rename(from, to) {
        Err(cause) if cfg!(windows) && cause.kind() == io::ErrorKind::PermissionDenied && to.is_file() => {
            replace_in_two_steps(from, to)
        }
        result => result,
    }
}

/// Windows replaces an open file only on NTFS. Elsewhere, as on exFAT and under Wine, it can still be moved.
fn replace_in_two_steps(from: &Path, to: &Path) -> io::Result<()> {
    let aside = from.with_extension("old");
    fs::rename(to, &aside)?;
    if let Err(cause) = fs::rename(from, to) {
        fs::rename(&aside, to)?;
        return Err(cause);
    }
    // It goes when its last reader closes it.
    fs::remove_file(aside).ok();
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reader_of_a_replaced_file_keeps_the_old_bytes() {
        let folder = tempfile::tempdir().unwrap();
        let from = folder.path().join("new.tmp");
        let to = folder.path().join("pack");
        for replace in [rename, replace_in_two_steps] {
            fs::write(&from, "new").unwrap();
            fs::write(&to, "old").unwrap();
            let reader = fs::File::open(&to).unwrap();
            replace(&from, &to).unwrap();
            assert_eq!(fs::read_to_string(&to).unwrap(), "new");
            assert_eq!(io::read_to_string(reader).unwrap(), "old");
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        }
    }

    #[test]
    fn the_old_file_comes_back_if_the_new_one_cannot_be_moved() {
        let folder = tempfile::tempdir().unwrap();
        let to = folder.path().join("pack");
        fs::write(&to, "old").unwrap();
        assert!(replace_in_two_steps(&folder.path().join("missing.tmp"), &to).is_err());
        assert_eq!(fs::read_to_string(&to).unwrap(), "old");
    }
}
