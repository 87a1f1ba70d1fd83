//! Lists the models and levels of a pack: `cargo run -p voxcade-pack --example read_pack FILE`.

use voxcade_pack::{Kind, Pack};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let pack = Pack::open(std::env::args_os().nth(1).ok_or("name a pack")?)?;
    for entry in pack.entries()? {
        let name = &entry.name;
        match entry.kind {
            Kind::Model => {
                let model = pack.model(name)?;
                let mut voxels = 0;
                let mut triangles = 0;
                for (_part, shape, _placement) in model.shapes_at(0) {
                    let shape = pack.shape(shape)?;
                    voxels += shape.voxel_count();
                    // `triangles()` gives the vertices and indices that an engine uploads.
                    triangles += shape.mesh.triangles().indices.len() / 3;
                }
                println!("model {name:?}: {voxels} voxels, {triangles} triangles");
            }
            Kind::Level => {
                let level: serde_json::Value = serde_json::from_str(pack.text(Kind::Level, name)?)?;
                println!("level {name:?}: {} events", level["events"].as_array().map_or(0, Vec::len));
            }
            _ => {}
        }
    }
    Ok(())
}
