//! Wavefront OBJ: the first frame as one surface, with an object for each part.

use std::array::from_fn;
use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;
use std::path::Path;

use voxcade_pack::{Error, Face, MeshMode, Placement, Swatch, Triangles};
use voxcade_voxel::{Bounds, CellMap, Grid, MAX_SIDE, Mesher, linear_to_srgb};

use super::{Files, Source, Surface};

/// A part's name, its mesh, and the way from the mesh to the model.
type Object = (String, Surface, Placement);

/// A name with nothing in it that an OBJ reader would take for a separator or a comment.
fn word(name: &str) -> String {
    name.chars()
        .map(
            |character| {
                if character.is_alphanumeric() || "-_.".contains(character) { character } else { '_' }
            },
        )
        .collect()
}

pub fn export(source: &Source, out: &Path) -> Result<Files, Error> {
    let stem = out.file_stem().unwrap_or_default().to_string_lossy();
    // Two names that differ only in odd characters must not share their side files.
    let stem = if word(&stem) == stem {
        word(&stem)
    } else {
        format!("{}-{:04x}", word(&stem), voxcade_pack::name_hash(&stem) as u16)
    };
    let mut writer = Writer {
        source,
        text: format!("mtllib {stem}.mtl\n"),
        materials: BTreeMap::new(),
        positions: 0,
        uvs: 0,
    };
    for [x, y, z] in Face::ALL.map(Face::normal) {
        writer.line(format_args!("vn {x} {y} {z}"));
    }
    let mut files = Files::new();
    for (index, (name, surface, placement)) in objects(source)?.into_iter().enumerate() {
        writer.line(format_args!("o {}", if name.is_empty() { format!("part{index}") } else { word(&name) }));
        let texture = surface.texture.as_ref().map(|_| (index, format!("{stem}.{index}.png")));
        writer.object(&surface.triangles, placement, texture.as_ref());
        files
            .extend(texture.zip(surface.texture).map(|((_, file), bytes)| (out.with_file_name(file), bytes)));
    }
    files.push((
        out.with_file_name(format!("{stem}.mtl")),
        writer.materials.into_values().collect::<String>().into(),
    ));
    files.push((out.to_owned(), writer.text.into()));
    Ok(files)
}

/// The parts of the first frame, without the faces and voxels that they hide of each other.
fn objects(source: &Source) -> Result<Vec<Object>, Error> {
    let shown: Vec<_> = source.model.shapes_at(0).collect();
    let name = |part: usize| source.model.parts[part].name.clone();
    let (mut whole, mut parts, mut mode) = (CellMap::default(), Vec::new(), MeshMode::Greedy);
    if let [(part, shape, placement)] = shown[..] {
        return Ok(vec![(name(part), source.surface(shape)?, placement)]);
    }
    // Backwards, because the later of two parts keeps a cell that both fill.
    for &(part, shape, placement) in shown.iter().rev() {
        let shape = source.pack.shape(shape)?;
        let grid = Grid::from_runs(shape.size, shape.runs);
        let placed = grid.voxels().map(|voxel| (placement.cell(voxel.cell()), voxel.color));
        let own: CellMap = placed.filter(|&(cell, _)| whole.get(cell) == 0).collect();
        whole.extend(own.iter());
        parts.push((name(part), own));
        mode = source.settings.mesh.unwrap_or(shape.mesh.mode);
    }
    // Only one mesh of everything has no T-junction where parts meet.
    if mode == MeshMode::Watertight
        && whole.bounds().is_some_and(|bounds| bounds.size().iter().all(|&side| side as usize <= MAX_SIDE))
    {
        parts = vec![("model".to_owned(), whole.clone())];
    }
    let mut mesher = Mesher::default();
    let object = |(name, own): (String, CellMap)| {
        let (grid, low) = Grid::around(own.iter())?;
        mesher.load_grid(&grid, source.palette);
        for (cell, color) in whole.within(
            Bounds { min: low, max: from_fn(|axis| low[axis] + grid.size()[axis] as i32 - 1) }.grown(1),
        ) {
            let cell = from_fn(|axis| cell[axis] - low[axis]);
            if grid.get(cell) == 0 {
                mesher.add_neighbour(cell, color);
            }
        }
        let mesh = mesher.mesh(mode, source.settings.occlusion);
        (mesh.view().triangle_count() > 0).then(|| (name, mesh.view().into(), Placement::at(low)))
    };
    Ok(parts.into_iter().rev().filter_map(object).collect())
}

struct Writer<'a> {
    source: &'a Source<'a>,
    text: String,
    materials: BTreeMap<String, String>,
    positions: usize,
    uvs: usize,
}

impl Writer<'_> {
    fn line(&mut self, line: std::fmt::Arguments) {
        writeln!(self.text, "{line}").expect("a string takes any text");
    }

    fn object(
        &mut self,
        Triangles { vertices, uvs, indices, .. }: &Triangles,
        placement: Placement,
        texture: Option<&(usize, String)>,
    ) {
        let shaded = self.source.settings.occlusion && texture.is_none();
        let (mut known, mut numbers) = (HashMap::new(), Vec::with_capacity(vertices.len()));
        for vertex in vertices {
            numbers.push(
                *known
                    .entry((vertex.position, shaded.then_some((vertex.color, vertex.bits >> 4))))
                    .or_insert_with(|| {
                        let [x, y, z] =
                            (placement * Placement::at(vertex.position.map(i32::from))).translation;
                        if shaded {
                            let [r, g, b] = self.source.palette[vertex.color]
                                .linear()
                                .map(|channel| share(linear_to_srgb(channel * vertex.light())));
                            self.line(format_args!("v {x} {y} {z} {r:.4} {g:.4} {b:.4}"));
                        } else {
                            self.line(format_args!("v {x} {y} {z}"));
                        }
                        self.positions += 1;
                        self.positions
                    }),
            );
        }
        uvs.iter().for_each(|[u, v]| self.line(format_args!("vt {u} {}", 1.0 - v)));
        let mut triangles = indices.as_chunks::<3>().0.to_vec();
        triangles.sort_by_key(|corners| vertices[corners[0] as usize].color);
        let mut last_color = None;
        for mut corners in triangles {
            let first = vertices[corners[0] as usize];
            if last_color.replace(first.color) != Some(first.color) {
                self.use_material(first.color, texture);
            }
            if placement.rotation.mirrors() {
                corners.reverse();
            }
            let normal = placement.rotation.apply(first.direction().normal());
            let normal = 1 + Face::ALL.iter().take_while(|face| face.normal() != normal).count();
            let [a, b, c] = corners.map(|index| numbers[index as usize]);
            match corners.map(|index| self.uvs + index as usize + 1) {
                [i, j, k] if texture.is_some() => {
                    self.line(format_args!("f {a}/{i}/{normal} {b}/{j}/{normal} {c}/{k}/{normal}"))
                }
                _ => self.line(format_args!("f {a}//{normal} {b}//{normal} {c}//{normal}")),
            }
        }
        self.uvs += uvs.len();
    }

    fn use_material(&mut self, color: u8, texture: Option<&(usize, String)>) {
        let name =
            texture.map_or_else(|| format!("color{color}"), |(index, _)| format!("texture{index}_{color}"));
        self.line(format_args!("usemtl {name}"));
        let Swatch { color: [r, g, b, opacity], emission, metal, roughness, .. } = self.source.palette[color];
        let [r, g, b] = if texture.is_some() { [1.0; 3] } else { [r, g, b].map(share) };
        let mut text = format!(
            "newmtl {name}\nKd {r:.6} {g:.6} {b:.6}\nKs 0 0 0\nd {:.4}\nPm {:.4}\nPr {:.4}\n",
            share(opacity),
            share(metal),
            share(roughness)
        );
        if emission > 0 {
            let [r, g, b] = [r, g, b].map(|channel| channel * share(emission));
            text += &format!("Ke {r:.4} {g:.4} {b:.4}\n");
        }
        if let Some((_, file)) = texture {
            text += &format!("map_Kd {file}\n");
            text += &if emission > 0 { format!("map_Ke {file}\n") } else { String::new() };
        }
        self.materials.insert(name, text + "\n");
    }
}

fn share(byte: u8) -> f32 {
    f32::from(byte) / 255.0
}
