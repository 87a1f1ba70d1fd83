//! `.binvox`: a few lines of text, then pairs of a value and a count. It has no colours.

use voxcade_voxel::{Swatch, vox};

use super::axes::{Axes, X, Y, Z};
use super::fault::{ModelFault, Result};
use super::input::Input;
use super::lattice::Lattice;
use super::reading::Reading;
use crate::formats::true_color::Part;

pub const SIGNATURE: &[u8] = b"#binvox";
const GREY: Swatch = Swatch::matt([200; 3]);

pub fn read(bytes: &[u8], reading: &mut Reading) -> Result<Part> {
    let mut input = Input::after(SIGNATURE, bytes)?;
    let version = String::from_utf8_lossy(input.until(b'\n')?).trim().parse();
    let version = version.map_err(|_| ModelFault::Line { line: 1, expected: "`#binvox 1`" })?;
    if !matches!(version, 1 | 2) {
        return Err(ModelFault::Unknown { field: "version", value: version });
    }
    let size = read_header(&mut input)?;
    let mut lattice = Lattice::new(reading, size, [Y, Z, X], Axes::Y_UP)?;
    let colors = vox::default_colors();
    while lattice.remaining() > 0 {
        let [value, count] = input.array()?;
        let [r, g, b, _] = colors[usize::from(value)];
        // In version 2 a value is a label, and each gets a colour of its own.
        let swatch = if version == 1 { GREY } else { Swatch::matt([r, g, b]) };
        lattice.fill(count.into(), (value != 0).then_some(swatch))?;
    }
    Ok(Part::shape("", lattice.finish()?))
}

/// The size. The other lines say where the mesh was that the voxels were made from.
fn read_header(input: &mut Input) -> Result<[u32; 3]> {
    let mut size = None;
    for line in 2.. {
        let text = String::from_utf8_lossy(input.until(b'\n')?);
        let mut words = text.split_whitespace();
        match words.next() {
            Some("data") => break,
            Some("dim") => {
                let sides: Option<Vec<u32>> = words.map(|word| word.parse().ok()).collect();
                let Some(&[x, z, y]) = sides.as_deref() else {
                    return Err(ModelFault::Line { line, expected: "`dim` and three whole numbers" });
                };
                size = Some([x, y, z]);
            }
            _ => {}
        }
    }
    size.ok_or(ModelFault::Damaged("it has no `dim` line"))
}
