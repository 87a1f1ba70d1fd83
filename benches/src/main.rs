//! The benchmarks behind `docs/performance.md`. Arguments name the ones to run; with none, all run.

mod atlas;
mod brush;
mod builds;
mod compress;
mod corpus;
mod crowds;
mod editor;
mod export;
mod growth;
mod measure;
mod meshing;
mod modes;
mod pack;
mod project;
mod random;
mod rigs;
mod simulation;
mod swarm;
mod tables;
mod trace;
mod voxelize;

use std::process::ExitCode;

const BENCHMARKS: &[(&str, fn())] = &[
    ("mesh", meshing::plain),
    ("occlusion", meshing::with_occlusion),
    ("optimal", modes::optimal),
    ("watertight", modes::watertight),
    ("export", export::run),
    ("compress", compress::run),
    ("voxelize", voxelize::run),
    ("trace", trace::run),
    ("threads", builds::threads),
    ("rebuild", builds::rebuild),
    ("scale", builds::scale),
    ("growth", growth::run),
    ("tables", tables::run),
    ("atlas", atlas::run),
    ("pack", pack::run),
    ("movement", simulation::movement),
    ("scripts", swarm::run),
    ("collision", simulation::collision),
    ("crowds", crowds::run),
    ("carving", simulation::carving),
    ("rigs", rigs::run),
    ("editor", editor::run),
    ("brush", brush::run),
];

fn main() -> ExitCode {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let names: Vec<&str> = BENCHMARKS.iter().map(|(name, _)| *name).collect();
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("There is no benchmark named `{unknown}`. Choose from: {}", names.join(" "));
        return ExitCode::from(2);
    }
    for (name, run) in BENCHMARKS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("{name}");
            run();
        }
    }
    ExitCode::SUCCESS
}
