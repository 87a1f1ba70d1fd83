//! Qubicle's four formats.

use super::{COLORS, Color, Place, cells, counted, figure, floats, words, zlib};

#[derive(Clone, Copy)]
pub struct Matrix {
    pub name: &'static str,
    pub position: [i32; 3],
    pub size: Place,
    pub color: fn(Place) -> Option<Color>,
}

impl Matrix {
    pub fn figure(name: &'static str, position: [i32; 3]) -> Self {
        let color = |[x, y, z]: Place| figure([3 - x, z, y]).map(|color| COLORS[color]);
        Self { name, position, size: [4, 2, 3], color }
    }

    fn position(&self) -> Vec<u8> {
        words(&self.position.map(i32::cast_unsigned))
    }

    fn voxel(&self, cell: Place, visibility: u8) -> [u8; 4] {
        (self.color)(cell).map_or([0; 4], |[r, g, b]| [r, g, b, visibility])
    }
}

#[derive(Clone, Copy, Default)]
pub struct Flags {
    pub is_bgra: bool,
    pub reverses_z: bool,
    pub has_runs: bool,
    pub has_masks: bool,
}

pub fn qb_header(flags: Flags, matrices: u32) -> Vec<u8> {
    let flags = [flags.is_bgra, flags.reverses_z, flags.has_runs, flags.has_masks].map(u32::from);
    [words(&[0x101]), words(&flags), words(&[matrices])].concat()
}

pub fn qb(flags: Flags, matrices: &[Matrix]) -> Vec<u8> {
    let mut out = qb_header(flags, matrices.len() as u32);
    for matrix in matrices {
        let [width, height, depth] = matrix.size;
        out.push(matrix.name.len() as u8);
        out.extend([matrix.name.into(), words(&matrix.size), matrix.position()].concat());
        for slice in 0..depth {
            let z = if flags.reverses_z { depth - 1 - slice } else { slice };
            let visibility = if flags.has_masks { 1 } else { 255 };
            let mut voxels = Vec::from_iter(
                cells([width, height, 1], [0, 1, 2]).map(|[x, y, _]| matrix.voxel([x, y, z], visibility)),
            );
            if flags.is_bgra {
                voxels.iter_mut().for_each(|voxel| voxel.swap(0, 2));
            }
            for same in voxels.chunk_by(|a, b| flags.has_runs && a == b) {
                if same.len() > 1 {
                    out.extend(words(&[2, same.len() as u32]));
                }
                out.extend(same[0]);
            }
            if flags.has_runs {
                out.extend(words(&[6]));
            }
        }
    }
    out
}

/// A model, a matrix, or with both a matrix and children a compound.
#[derive(Default)]
pub struct Node {
    pub matrix: Option<Matrix>,
    pub children: Vec<Self>,
    pub pivot: [f32; 3],
    pub is_hidden: bool,
    pub is_locked: bool,
}

impl Node {
    pub fn model(children: Vec<Self>) -> Self {
        Self { children, ..Self::default() }
    }

    pub fn of(matrix: Matrix) -> Self {
        Self { matrix: Some(matrix), ..Self::default() }
    }

    fn type_id(&self) -> u32 {
        match (self.matrix, self.children.len()) {
            (None, _) => 1,
            (_, 0) => 0,
            _ => 2,
        }
    }

    fn children(&self, encode: impl Fn(&Self) -> Vec<u8>) -> Vec<u8> {
        if self.type_id() == 0 {
            return Vec::new();
        }
        [words(&[self.children.len() as u32]), self.children.iter().flat_map(encode).collect()].concat()
    }
}

pub fn qbt(root: &Node, has_color_map: bool) -> Vec<u8> {
    let map = if has_color_map { &COLORS[..] } else { &[] };
    let colors = map.iter().flat_map(|&[r, g, b]| [r, g, b, 255]).collect();
    let header =
        [b"QB 2\x01\0".into(), floats(&[1.0; 3]), b"COLORMAP".into(), words(&[map.len() as u32]), colors];
    [header.concat(), b"DATATREE".into(), qbt_node(root, map)].concat()
}

fn qbt_node(node: &Node, map: &[Color]) -> Vec<u8> {
    let mut content = Vec::new();
    if let Some(matrix) = node.matrix {
        let voxel = |cell: Place| {
            let voxel = matrix.voxel(cell, 127);
            let index = map.iter().position(|color| color == &voxel[..3]);
            index.map_or(voxel, |index| [index as u8, 9, 9, 127])
        };
        let voxels = Vec::from_iter(cells(matrix.size, [1, 2, 0]).flat_map(voxel));
        content
            .extend([counted(matrix.name), matrix.position(), words(&[1; 3]), floats(&node.pivot)].concat());
        content.extend([words(&matrix.size), counted(zlib(&voxels))].concat());
    }
    content.extend(node.children(|child| qbt_node(child, map)));
    [words(&[node.type_id()]), counted(content)].concat()
}

pub fn qbcl(root: &Node) -> Vec<u8> {
    let thumbnail = words(&[2, 1, u32::MAX, u32::MAX]);
    [
        b"QBCL".into(),
        words(&[0x20103, 2]),
        thumbnail,
        counted("credit").repeat(7),
        vec![0; 16],
        qbcl_node(root),
    ]
    .concat()
}

fn qbcl_node(node: &Node) -> Vec<u8> {
    let name = node.matrix.map_or("Model", |matrix| matrix.name);
    let flags = vec![u8::from(!node.is_hidden), 1, node.is_locked.into()];
    let content = match node.matrix {
        Some(matrix) => {
            [words(&matrix.size), matrix.position(), floats(&node.pivot), counted(zlib(&columns(matrix)))]
                .concat()
        }
        None => words(&[1, 1, 1, 0, 0, 0, 0, 0, 0]),
    };
    [words(&[node.type_id(), 1]), counted(name), flags, content, node.children(qbcl_node)].concat()
}

fn columns(matrix: Matrix) -> Vec<u8> {
    let voxels = Vec::from_iter(cells(matrix.size, [1, 2, 0]).map(|cell| matrix.voxel(cell, 127)));
    let mut out = Vec::new();
    for column in voxels.chunks(matrix.size[1] as usize) {
        let mut entries = Vec::new();
        for same in column.chunk_by(PartialEq::eq) {
            if same.len() > 1 {
                entries.push([same.len() as u8, 0, 0, 2]);
            }
            entries.push(same[0]);
        }
        out.extend((entries.len() as u16).to_le_bytes());
        out.extend(entries.as_flattened());
    }
    out
}

/// The figure, and a voxel that is marked as invisible.
pub fn qef() -> String {
    let mut text = "Qubicle Exchange Format\r\nVersion 0.2\r\nwww.minddesk.com\r\n4 2 3\r\n3\r\n".to_owned();
    text += "1.000000 0.000000 0.000000\r\n0,000000 1,000000 0,000000\r\n0 0 1\r\n3 1 2 0 0\r\n";
    for [x, y, z] in cells([4, 2, 3], [2, 1, 0]) {
        if let Some(color) = figure([3 - x, z, y]) {
            text += &format!("{x} {y} {z} {color} 126\r\n");
        }
    }
    text
}

/// The figure as vengi writes it, with Y and Z swapped.
pub fn swapped_qef() -> String {
    let mut text = "Qubicle Exchange Format\nVersion 0.2\nwww.minddesk.com\n4 3 2\n".to_owned();
    text += "3\n1 0 0\n0 1 0\n0 0 1\n";
    for [x, y, z] in cells([4, 3, 2], [1, 2, 0]) {
        if let Some(color) = figure([3 - x, y, z]) {
            text += &format!("{x} {y} {z} {color} 126\n");
        }
    }
    text
}
