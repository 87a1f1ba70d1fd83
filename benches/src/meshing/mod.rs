//! From a list of voxels to quads, beside two other binary meshers.
//!
//! A peer runs with several chunk sizes. For each model it counts with its best time, and with its fewest quads.

mod binary_greedy;
mod block_mesh;
mod side;

use voxcade_voxel::{Mesher, Model, Palette};

use self::binary_greedy::BinaryGreedy;
use self::block_mesh::BlockMesh;
use self::side::Side;
use crate::corpus;
use crate::measure::{cpu_time, show};

const ROUNDS: usize = 15;

struct Ours {
    mesher: Mesher,
    occlusion: bool,
}

impl Side for Ours {
    fn load(&mut self, model: &Model, palette: &Palette) {
        self.mesher.load_voxels(corpus::size(model), &model.voxels, palette);
    }

    fn mesh(&mut self, faces: Option<&mut usize>) -> usize {
        let quads = self.mesher.greedy(self.occlusion);
        if let Some(faces) = faces {
            *faces += quads.iter().map(|quad| quad.size()[0] * quad.size()[1]).sum::<usize>();
        }
        std::hint::black_box(quads).len()
    }
}

struct Entrant {
    name: String,
    /// One for each chunk size.
    sides: Vec<Box<dyn Side>>,
}

/// The least that an entrant has needed for one model.
#[derive(Clone)]
struct Best {
    seconds: f64,
    /// Without wiping and filling the grid.
    seconds_from_grid: f64,
    quads: usize,
}

pub fn plain() {
    let binary_greedy: Vec<Box<dyn Side>> = vec![
        Box::new(BinaryGreedy::<14>::new()),
        Box::new(BinaryGreedy::<32>::new()),
        Box::new(BinaryGreedy::<62>::new()),
    ];
    let binary_greedy = Entrant { name: "binary-greedy-meshing".to_owned(), sides: binary_greedy };
    race(vec![binary_greedy, block_mesh("block-mesh-bgm", false)], false);
}

pub fn with_occlusion() {
    race(vec![block_mesh("block-mesh-bgm, ao_safe", true)], true);
}

fn block_mesh(name: &str, is_ao_safe: bool) -> Entrant {
    let mut sides: Vec<Box<dyn Side>> = Vec::new();
    for chunk in [16, 32, 62] {
        sides.push(Box::new(BlockMesh::new(chunk, is_ao_safe)));
    }
    Entrant { name: name.to_owned(), sides }
}

fn race(mut entrants: Vec<Entrant>, occlusion: bool) {
    let models = corpus::models();
    let peers = entrants.len();
    for (kernel, mesher) in Mesher::for_each_kernel() {
        entrants.push(Entrant {
            name: format!("ours, {kernel}"),
            sides: vec![Box::new(Ours { mesher, occlusion })],
        });
    }
    let unmeasured = Best { seconds: f64::MAX, seconds_from_grid: f64::MAX, quads: usize::MAX };
    let mut results = vec![vec![unmeasured; models.len()]; entrants.len()];
    for _ in 0..ROUNDS {
        for (entrant, bests) in entrants.iter_mut().zip(&mut results) {
            run_round(entrant, &models, bests);
        }
    }
    let whole: Vec<f64> = results.iter().map(|bests| bests.iter().map(|best| best.seconds).sum()).collect();
    let from_grid: Vec<f64> =
        results.iter().map(|bests| bests.iter().map(|best| best.seconds_from_grid).sum()).collect();
    let speed = |times: &[f64], entrant: usize| {
        let fastest_peer = times[..peers].iter().copied().fold(f64::MAX, f64::min);
        format!("{:.2}× the fastest peer's speed", fastest_peer / times[entrant])
    };
    let voxels: usize = models.iter().map(|(model, _)| model.voxels.len()).sum();
    println!("  {} models, {voxels} voxels", models.len());
    for (number, (entrant, bests)) in entrants.iter_mut().zip(&results).enumerate() {
        let mut faces = 0;
        for (model, palette) in &models {
            entrant.sides[0].load(model, palette);
            entrant.sides[0].mesh(Some(&mut faces));
        }
        let quads: usize = bests.iter().map(|best| best.quads).sum();
        show(
            &entrant.name,
            whole[number],
            format!("{}; {quads} quads over {faces} faces", speed(&whole, number)),
        );
        show("  from the grid alone", from_grid[number], speed(&from_grid, number));
    }
}

/// `bests` has one for each model.
fn run_round(entrant: &mut Entrant, models: &[(Model, Palette)], bests: &mut [Best]) {
    for side in &mut entrant.sides {
        for ((model, palette), best) in models.iter().zip(bests.iter_mut()) {
            let mut quads = 0;
            let loading = cpu_time(|| side.load(model, palette));
            let meshing = cpu_time(|| quads = side.mesh(None));
            best.seconds = best.seconds.min(loading + meshing);
            best.seconds_from_grid = best.seconds_from_grid.min(meshing);
            best.quads = best.quads.min(quads);
        }
    }
}
