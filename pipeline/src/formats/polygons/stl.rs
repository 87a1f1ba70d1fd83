//! STL, binary or text, through `stl_io`. It is taken to be Z up, as printers and Blender have it.
//!
//! The crate tells the two apart by the word `solid`, which many binary files start with too, and reads
//! only one solid in lower case. So it is given each in the form that it expects.

use std::io::Cursor;

use glam::{Vec3, Vec4};
use voxcade_voxelize::{Material, Mesh, Surface, Up, linear_color};

use super::error::MeshFault;
use super::loaded::LoadedMesh;

const COMMENT_LENGTH: usize = 80;
const HEADER_LENGTH: usize = COMMENT_LENGTH + 4;
const FACET_LENGTH: usize = 50;
/// Materialise's programs put it in the comment, before the colour of the whole object.
const COLOR_MARK: &[u8] = b"COLOR=";

pub fn recognizes(bytes: &[u8]) -> bool {
    is_whole_binary(bytes) || is_text(bytes)
}

fn stated_count(bytes: &[u8]) -> Option<u64> {
    Some(u32::from_le_bytes(*bytes.get(COMMENT_LENGTH..)?.first_chunk()?).into())
}

fn is_whole_binary(bytes: &[u8]) -> bool {
    let length = |count: u64| HEADER_LENGTH as u64 + count * FACET_LENGTH as u64;
    stated_count(bytes).map(length) == Some(bytes.len() as u64)
}

fn is_text(bytes: &[u8]) -> bool {
    let start = voxcade_files::decode_text(&bytes[..bytes.len().min(2 * HEADER_LENGTH)]);
    start.trim_start().to_ascii_lowercase().starts_with("solid") && !start.contains('\0')
}

pub fn read(bytes: &[u8]) -> Result<LoadedMesh, MeshFault> {
    let mut mesh = Mesh::new(Up::Z);
    if is_whole_binary(bytes) || !is_text(bytes) {
        mesh.add("", None, vec![read_binary(bytes)?])?;
    } else {
        read_text(&voxcade_files::decode_text(bytes), &mut mesh)?;
    }
    LoadedMesh::new(mesh, Vec::new())
}

fn read_binary(bytes: &[u8]) -> Result<Surface, MeshFault> {
    let stated = stated_count(bytes).ok_or(MeshFault::Damaged)?;
    let facets = bytes[HEADER_LENGTH..].as_chunks::<FACET_LENGTH>().0;
    let facets = facets.get(..stated as usize).ok_or(MeshFault::WrongCount { stated, held: facets.len() })?;
    Mesh::check_counts(3 * facets.len(), facets.len())?;
    let mut surface = if bytes.starts_with(b"solid") {
        read_facets(&[b"     ", &bytes[5..]].concat())
    } else {
        read_facets(bytes)
    }
    .map_err(|_| MeshFault::Damaged)?;
    if let Some(colors) = facet_colors(&bytes[..COMMENT_LENGTH], facets) {
        surface.colors = colors.into_iter().flat_map(|color| [color; 3]).collect();
        surface.material = Material::default();
    }
    Ok(surface)
}

/// On failure, gives the number of the facet at fault.
fn read_facets(bytes: &[u8]) -> Result<Surface, usize> {
    let mut surface = Surface { material: Material::unpainted(), ..Surface::default() };
    let mut cursor = Cursor::new(bytes);
    let facets = stl_io::create_stl_reader(&mut cursor).map_err(|_| 1usize)?;
    surface.positions.reserve(3 * facets.size_hint().0);
    for (facet, number) in facets.zip(1usize..) {
        let corners = facet.map_err(|_| number)?.vertices;
        surface.positions.extend(corners.map(|corner| Vec3::from(corner.0)));
    }
    surface.join_in_threes();
    Ok(surface)
}

/// The two spare bytes of a facet may hold five bits a channel, in one of two rival orders.
fn facet_colors(comment: &[u8], facets: &[[u8; FACET_LENGTH]]) -> Option<Vec<Vec4>> {
    let spare = |facet: &[u8; FACET_LENGTH]| u16::from_le_bytes([facet[48], facet[49]]);
    let has_top_bit = |bits: u16| bits >> 15 == 1;
    let color = |bits: u16, shifts: [u16; 3]| {
        let [red, green, blue] = shifts.map(|shift| ((bits >> shift & 31) * 255 / 31) as u8);
        linear_color([red, green, blue, 255])
    };
    let mark = comment.windows(COLOR_MARK.len()).position(|window| window == COLOR_MARK);
    if let Some(&[red, green, blue]) = mark.and_then(|at| comment[at + COLOR_MARK.len()..].first_chunk()) {
        let whole = linear_color([red, green, blue, 255]);
        // Some writers state the object's colour, and leave all the spare bytes at zero.
        let is_plain = facets.iter().all(|facet| spare(facet) == 0);
        let own = |bits| if is_plain || has_top_bit(bits) { whole } else { color(bits, [0, 5, 10]) };
        return Some(facets.iter().map(spare).map(own).collect());
    }
    let unpainted = Material::unpainted().color;
    let own = |bits| if has_top_bit(bits) { color(bits, [10, 5, 0]) } else { unpainted };
    facets.iter().map(spare).any(has_top_bit).then(|| facets.iter().map(spare).map(own).collect())
}

/// Each solid is an object.
fn read_text(text: &str, mesh: &mut Mesh) -> Result<(), MeshFault> {
    let mut name = None;
    let mut solid = String::new();
    let mut facet_lines = Vec::new();
    for (line, number) in text.lines().map(str::trim).zip(1..) {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (word.to_ascii_lowercase().as_str(), name) {
            ("", _) => {}
            ("solid", None) => {
                name = Some(rest.trim());
                solid = "solid \n".to_owned();
                facet_lines.clear();
            }
            (_, None) => return Err(MeshFault::Line { line: number, cause: "this is outside any solid" }),
            // Normals are not used, and those of empty facets are often not numbers.
            ("facet", _) => {
                solid += "facet normal 0 0 0\n";
                facet_lines.push(number);
            }
            ("endsolid", Some(finished)) => {
                solid += "endsolid\n";
                let surface = read_facets(solid.as_bytes()).map_err(|facet| MeshFault::Line {
                    line: facet_lines.get(facet - 1).copied().unwrap_or(number),
                    cause: "this is not a facet of three vertices",
                })?;
                mesh.add(finished, None, vec![surface])?;
                name = None;
            }
            _ => {
                solid += &line.to_ascii_lowercase();
                solid.push('\n');
            }
        }
    }
    if name.is_some() { Err(MeshFault::Damaged) } else { Ok(()) }
}
