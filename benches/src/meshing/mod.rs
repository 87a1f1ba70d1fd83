//! From a list of voxels to quads, beside two other binary meshers.
//!
//! A peer runs with several chunk sizes. For each model it counts with its best time, and with its fewest quads.

mod binary_greedy;
mod block_mesh;

use voxcade_voxel::{Mesher, Model, Palette};

use self::binary_greedy::BinaryGreedy;
use self::block_mesh::BlockMesh;
use crate::corpus;
use crate::measure::{cpu_time, show};

const ROUNDS: usize = 15;

/// A mesher, with buffers that last from model to model.
trait Side {
    /// Returns the number of quads. If it is given `faces`, it adds how many they cover.
    fn mesh(&mut self, model: &Model, palette: &Palette, faces: Option<&mut usize>) -> usize;
}

struct Ours(Mesher, bool);

impl Side for Ours {
    fn mesh(&mut self, model: &Model, palette: &Palette, faces: Option<&mut usize>) -> usize {
        self.0.load_voxels(corpus::size(model), model.voxels.iter().copied(), palette);
        let quads = self.0.greedy(self.1);
        faces.into_iter().for_each(|faces| {
            *faces += quads.iter().map(|quad| quad.size()[0] * quad.size()[1]).sum::<usize>()
        });
        std::hint::black_box(quads).len()
    }
}

type Entrant = (&'static str, Vec<Box<dyn Side>>);

pub fn plain() {
    let binary_greedy: Vec<Box<dyn Side>> = vec![
        Box::new(BinaryGreedy::<14>::new()),
        Box::new(BinaryGreedy::<32>::new()),
        Box::new(BinaryGreedy::<62>::new()),
    ];
    race(vec![("binary-greedy-meshing", binary_greedy), block_mesh("block-mesh-bgm", false)], false);
}

pub fn with_occlusion() {
    race(vec![block_mesh("block-mesh-bgm, ao_safe", true)], true);
}

fn block_mesh(name: &'static str, is_ao_safe: bool) -> Entrant {
    (name, [16, 32, 62].map(|chunk| Box::new(BlockMesh::new(chunk, is_ao_safe)) as _).into())
}

fn race(mut entrants: Vec<Entrant>, occlusion: bool) {
    let (models, peers) = (corpus::models(), entrants.len());
    entrants.push(("ours", vec![Box::new(Ours(Mesher::default(), occlusion))]));
    entrants.push(("ours, portable", vec![Box::new(Ours(Mesher::portable(), occlusion))]));
    let mut best = vec![vec![(f64::MAX, usize::MAX); models.len()]; entrants.len()];
    for _ in 0..ROUNDS {
        for ((_, sides), best) in entrants.iter_mut().zip(&mut best) {
            for side in sides {
                for ((model, palette), (time, quads)) in models.iter().zip(best.iter_mut()) {
                    *time = time.min(cpu_time(|| *quads = side.mesh(model, palette, None).min(*quads)));
                }
            }
        }
    }
    let time = |best: &Vec<(f64, usize)>| best.iter().map(|(time, _)| time).sum::<f64>();
    let fastest_peer = best[..peers].iter().map(time).fold(f64::MAX, f64::min);
    println!(
        "  {} models, {} voxels",
        models.len(),
        models.iter().map(|(model, _)| model.voxels.len()).sum::<usize>()
    );
    for ((name, sides), best) in entrants.iter_mut().zip(&best) {
        let (mut faces, quads) = (0, best.iter().map(|(_, quads)| quads).sum::<usize>());
        for (model, palette) in &models {
            sides[0].mesh(model, palette, Some(&mut faces));
        }
        let speed = fastest_peer / time(best);
        show(
            name,
            time(best),
            format!("{quads} quads over {faces} faces, {speed:.2}× the fastest peer's speed"),
        );
    }
}
