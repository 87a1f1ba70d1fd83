//! Adobe Swatch Exchange: big-endian blocks, each a colour or the start or end of a group.

use voxcade_voxel::linear_to_srgb;

pub const MAGIC: &[u8] = b"ASEF";
const VERSION: [u8; 4] = [0, 1, 0, 0];
const COLOR_BLOCK: u16 = 1;
const PROCESS_COLOR: u16 = 2;

const D50_WHITE: [f32; 3] = [0.9642, 1.0, 0.8251];
const D50_TO_SRGB: [[f32; 3]; 3] =
    [[3.1339, -1.6169, -0.4906], [-0.9788, 1.9161, 0.0335], [0.0719, -0.229, 1.4052]];

struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.bytes(N)?.try_into().ok()
    }

    fn floats<const N: usize>(&mut self) -> Option<[f32; N]> {
        let mut floats = [0.0; N];
        for float in &mut floats {
            *float = f32::from_be_bytes(self.array()?);
        }
        Some(floats)
    }
}

fn byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}

/// Lightness is from 0 to 1 here.
fn from_lab([lightness, a, b]: [f32; 3]) -> [u8; 3] {
    let y = (100.0 * lightness + 16.0) / 116.0;
    let undo_curve =
        |value: f32| if value > 6.0 / 29.0 { value.powi(3) } else { (value - 4.0 / 29.0) * 108.0 / 841.0 };
    let xyz = glam::Vec3::new(y + a / 500.0, y, y - b / 200.0).map(undo_curve) * glam::Vec3::from(D50_WHITE);
    D50_TO_SRGB.map(|row| linear_to_srgb(xyz.dot(row.into())))
}

fn color(mut block: Fields) -> Option<[u8; 3]> {
    let name_length = u16::from_be_bytes(block.array()?);
    block.bytes(2 * usize::from(name_length))?;
    match &block.array::<4>()?.map(|letter| letter.to_ascii_uppercase()) {
        b"RGB " => Some(block.floats()?.map(byte)),
        b"LAB " => Some(from_lab(block.floats()?)),
        b"GRAY" => block.floats().map(|[grey]| [byte(grey); 3]),
        // The file names no press, so these are ideal inks.
        b"CMYK" => block.floats().map(|[c, m, y, k]| [c, m, y].map(|ink| byte((1.0 - ink) * (1.0 - k)))),
        _ => None,
    }
}

/// None if the file is cut short or damaged.
pub fn read(bytes: &[u8]) -> Option<Vec<[u8; 3]>> {
    let mut file = Fields(bytes);
    file.bytes(MAGIC.len() + VERSION.len())?;
    let mut colors = Vec::new();
    for _ in 0..u32::from_be_bytes(file.array()?) {
        let kind = u16::from_be_bytes(file.array()?);
        let length = u32::from_be_bytes(file.array()?);
        let block = Fields(file.bytes(length as usize)?);
        if kind == COLOR_BLOCK {
            colors.push(color(block)?);
        }
    }
    Some(colors)
}

pub fn write(colors: &[[u8; 4]]) -> Vec<u8> {
    let mut file = [MAGIC, &VERSION, &(colors.len() as u32).to_be_bytes()].concat();
    for &[r, g, b, _] in colors {
        let name = format!("{r:02x}{g:02x}{b:02x}\0");
        let mut block = Vec::from((name.len() as u16).to_be_bytes());
        block.extend(name.encode_utf16().flat_map(u16::to_be_bytes));
        block.extend(b"RGB ");
        block.extend([r, g, b].into_iter().flat_map(|channel| (f32::from(channel) / 255.0).to_be_bytes()));
        block.extend(PROCESS_COLOR.to_be_bytes());
        file.extend(COLOR_BLOCK.to_be_bytes());
        file.extend((block.len() as u32).to_be_bytes());
        file.extend(block);
    }
    file
}
