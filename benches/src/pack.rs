//! Opening a pack and reading one model, in a small pack and in a large one.

use voxcade_pack::Pack;

use crate::measure::{best_of, cpu_time, show};
use crate::project::{bake, mixed, write};

/// Both packs begin with these same models.
const MODELS: usize = 14;

pub fn run() {
    let folders = [100, 10_000].map(mixed);
    for folder in &folders {
        write(folder.path(), "main.vxpack", bake(&folder.path().join("src")));
    }
    let paths = folders.each_ref().map(|folder| folder.path().join("main.vxpack"));
    let read = |path, index| {
        let pack = Pack::open(path).unwrap();
        let model = pack.model(&format!("0/a{index}")).unwrap();
        pack.palette(&model.palette).unwrap();
        model.shapes_at(0).map(|(_, name, _)| pack.shape(name).unwrap().mesh.triangle_count()).sum::<usize>()
    };
    let time = |path| cpu_time(|| (0..MODELS).map(|index| read(path, index)).sum::<usize>()) / MODELS as f64;
    let [small, large] = best_of(200, [&mut || time(&paths[0]), &mut || time(&paths[1])]);
    let [few, many] = paths.each_ref().map(|path| path.metadata().unwrap().len() as f64 / f64::from(1 << 20));
    show("100 assets", small, format!("{few:.1} MiB"));
    show("10,000 assets", large, format!("{many:.1} MiB, {:.2}× the time", large / small));
}
