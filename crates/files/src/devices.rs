//! The names that Windows keeps for devices, in every folder.

use std::io;
use std::path::Path;

const DEVICES: [&str; 4] = ["con", "prn", "aux", "nul"];
/// With any one digit after them.
const PORTS: [&str; 2] = ["com", "lpt"];

/// Whether some Windows takes a file of this name for a device. Up to Windows 10, an extension does not help.
pub fn is_device_name(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let port = stem.strip_suffix(|last: char| last.is_ascii_digit() || "¹²³".contains(last));
    DEVICES.contains(&&*stem) || port.is_some_and(|port| PORTS.contains(&port))
}

/// Whether this system takes the path for a device, as Windows does `NUL`.
pub fn is_device(path: &Path) -> bool {
    cfg!(windows) && std::path::absolute(path).is_ok_and(|path| path.to_string_lossy().starts_with(r"\\.\"))
}

/// Fails where a name such as `aux.vox`, which is meant as a file, would lead to a device and lose its bytes.
pub fn refuse_mistaken_device(path: &Path) -> io::Result<()> {
    if is_device(path) && path.extension().is_some() {
        return Err(io::Error::other("Windows keeps this name for a device; choose another"));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_device_has_any_case_and_extension_and_a_port_has_one_digit() {
        for name in ["con", "NUL", "Aux.tar.gz", "prn .txt", "com1", "LPT9.vox", "com²"] {
            assert!(is_device_name(name), "{name}");
        }
        for name in ["", "cone", "my.con", "com", "com10", "aux1"] {
            assert!(!is_device_name(name), "{name}");
        }
    }
}
