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

/// Whether this system takes the path for a device, as it should take `NUL`. That it takes `aux.vox` for one is
/// an error, since the bytes would be lost.
pub fn is_device(path: &Path) -> io::Result<bool> {
    let is_device = cfg!(windows) && std::path::absolute(path)?.to_string_lossy().starts_with(r"\\.\");
    if is_device && path.extension().is_some() {
        return Err(io::Error::other("Windows keeps this name for a device; choose another"));
    }
    Ok(is_device)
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
