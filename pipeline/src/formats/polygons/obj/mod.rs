//! Wavefront OBJ, through `tobj`. It is taken to be Y up, as Blender writes it.

mod materials;
mod text;

use foldhash::HashMap;
use glam::{Vec2, Vec3};
use materials::{Definition, from_srgb};
use tobj::LoadError;
use voxcade_voxelize::{Material, Mesh, Surface, Triangulator, Up};

use super::error::MeshFault;
use super::loaded::{LoadedMesh, ReadSideFile};
use super::textures::Textures;

/// What `tobj` calls an object that has no name.
const UNNAMED: &str = "unnamed_object";

/// An OBJ file has no signature, so it is read as one only if it is named as one.
pub fn recognizes(_: &[u8]) -> bool {
    false
}

/// Whether it has faces that another program has written. Ours list their normals right after `mtllib`.
pub fn is_foreign(bytes: &[u8]) -> bool {
    let lines = || bytes.split(|&byte| byte == b'\n');
    let is_own = bytes.starts_with(b"mtllib ") && lines().nth(1).is_some_and(|line| line.starts_with(b"vn "));
    !is_own && lines().any(|line| line.starts_with(b"f "))
}

pub fn read(bytes: &[u8], read_side_file: ReadSideFile) -> Result<LoadedMesh, MeshFault> {
    let tidy = text::tidy_obj(&voxcade_files::decode_text(bytes));
    Mesh::check_counts(tidy.vertex_count, tidy.triangle_count)?;
    let mut textures = Textures::default();
    let definitions = materials::read_libraries(&tidy.libraries, read_side_file, &mut textures.warnings)?;
    let models = parse(&tidy.text, &definitions)?;
    drop(tidy);

    // A file may come back to an object, and `tobj` gives a model for each of an object's materials.
    let mut objects: Vec<(&str, Vec<Surface>)> = Vec::new();
    let mut indices = HashMap::default();
    let mut triangulator = Triangulator::default();
    for model in models.iter().filter(|model| !model.mesh.indices.is_empty()) {
        let material = match model.mesh.material_id {
            Some(index) => definitions[index].material(&mut textures, read_side_file)?,
            None => Material::unpainted(),
        };
        let index = *indices.entry(&model.name).or_insert(objects.len());
        if index == objects.len() {
            objects.push((if model.name == UNNAMED { "" } else { &model.name }, Vec::new()));
        }
        objects[index].1.push(surface(&model.mesh, material, &mut triangulator)?);
    }
    let mut mesh = Mesh::new(Up::Y);
    for (name, surfaces) in objects {
        mesh.add(name, None, surfaces)?;
    }
    LoadedMesh::new(mesh, textures.warnings)
}

fn parse(text: &str, definitions: &[Definition]) -> Result<Vec<tobj::Model>, MeshFault> {
    let load_materials = |_: &std::path::Path| {
        let names = definitions.iter().map(|definition| definition.source.name.clone());
        Ok((Vec::new(), names.zip(0..).collect()))
    };
    let mut rest = text.as_bytes();
    let error = match tobj::load_obj_buf(&mut rest, &tobj::LoadOptions::default(), load_materials) {
        Ok((models, _)) => return Ok(models),
        Err(error) => error,
    };
    let cause = match error {
        LoadError::PositionParseError | LoadError::ColorParseError => "a vertex needs three numbers",
        LoadError::TexcoordParseError => "a texture coordinate needs numbers",
        LoadError::FaceParseError => "a face needs the numbers of at least three vertices",
        LoadError::FaceVertexOutOfBounds | LoadError::FaceTexCoordOutOfBounds => {
            return Err(voxcade_voxelize::Error::StrayVertex.into());
        }
        _ => return Err(MeshFault::Damaged),
    };
    // The first line is not the file's.
    Err(MeshFault::Line { line: text::lines_read(text, rest) - 1, cause })
}

/// A texture wins over the colours of vertices, and those over the material's colour.
fn surface(
    source: &tobj::Mesh,
    material: Material,
    triangulator: &mut Triangulator,
) -> Result<Surface, MeshFault> {
    let positions: Vec<Vec3> = source.positions.as_chunks().0.iter().copied().map(Vec3::from).collect();
    // Each is three places among the corners of all faces.
    let mut triangles = Vec::new();
    let mut first = 0;
    let mut sizes = source.face_arities.iter();
    while first < source.indices.len() {
        let size = sizes.next().map_or(3, |&size| size as usize);
        for corners in triangulator.triangles(&source.indices[first..first + size], &positions)? {
            triangles.push(corners.map(|corner| first + corner as usize));
        }
        first += size;
    }

    let mut surface = Surface { material, ..Surface::default() };
    if surface.material.is_textured() && !source.texcoord_indices.is_empty() {
        for &corner in triangles.as_flattened() {
            let uv = &source.texcoords[2 * source.texcoord_indices[corner] as usize..];
            surface.positions.push(positions[source.indices[corner] as usize]);
            surface.uvs.push(Vec2::from_slice(uv));
        }
        surface.join_in_threes();
        return Ok(surface);
    }
    surface.positions = positions;
    surface.triangles =
        triangles.iter().map(|corners| corners.map(|corner| source.indices[corner])).collect();
    let channels = &source.vertex_color;
    if !channels.is_empty() && channels.iter().all(|&channel| channel >= 0.0) {
        let full = if channels.iter().any(|&channel| channel >= 2.0) { 255.0 } else { 1.0 };
        let linear = |color: &[f32; 3]| from_srgb(color.map(|channel| channel / full)).extend(1.0);
        surface.colors = channels.as_chunks().0.iter().map(linear).collect();
        surface.material.color = Vec3::ONE.extend(surface.material.color.w);
    }
    Ok(surface)
}
