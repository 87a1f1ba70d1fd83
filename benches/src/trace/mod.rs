//! The path tracer beside Cycles: whether they agree, and how long each takes to the same error.

mod cycles;
mod scenes;

use std::time::Instant;

use voxcade_trace::{Render, Scene};

use self::scenes::Subject;
use crate::measure::{cpu_time, show};

/// The samples after these are independent of them.
const SEQUENCE: u32 = 1024;
const TRUTH_SAMPLES: u32 = 2048;

type Picture = Vec<[f32; 4]>;

/// Of linear light, up to what a screen shows.
fn squared_error(picture: &Picture, other: &Picture) -> f64 {
    let channels = picture.iter().zip(other).flat_map(|(own, other)| own[..3].iter().zip(other));
    let squares = channels.map(|(own, other)| f64::from(own.min(1.0) - other.min(1.0)).powi(2));
    squares.sum::<f64>() / (3 * picture.len()) as f64
}

fn total_light(picture: &Picture) -> f64 {
    picture.iter().flat_map(|pixel| &pixel[..3]).copied().map(f64::from).sum()
}

/// Our own picture, of samples that no timed one has.
fn truth(subject: &Subject, scene: &Scene) -> Picture {
    let mut render = Render::new(scene, &subject.shot);
    render.add_samples(SEQUENCE);
    let first = render.radiance();
    render.add_samples(TRUTH_SAMPLES);
    let share = SEQUENCE as f32 / TRUTH_SAMPLES as f32;
    let without_first =
        |(all, first): ([f32; 4], [f32; 4])| std::array::from_fn(|i| all[i] + (all[i] - first[i]) * share);
    render.radiance().into_iter().zip(first).map(without_first).collect()
}

fn samples_to_reach(error: f64, subject: &Subject, scene: &Scene, truth: &Picture) -> u32 {
    let mut render = Render::new(scene, &subject.shot);
    while squared_error(&render.radiance(), truth) > error {
        assert!(render.samples() < SEQUENCE);
        render.add_samples(1);
    }
    render.samples()
}

/// The CPU and wall seconds from the voxels to the picture, at best.
fn time_ours(subject: &Subject, samples: u32) -> (f64, f64) {
    let once = || {
        let start = Instant::now();
        let cpu = cpu_time(|| {
            let scene = Scene::new(&subject.model()).unwrap();
            let mut render = Render::new(&scene, &subject.shot);
            render.add_samples(samples);
            render.radiance()
        });
        (cpu, start.elapsed().as_secs_f64())
    };
    [once(), once()].into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

fn compare(subject: &Subject) {
    let scene = Scene::new(&subject.model()).unwrap();
    let truth = truth(subject, &scene);
    // Cycles gets whichever way of choosing lights serves it better.
    let cost = |rendered: &cycles::Rendered| {
        rendered.cpu * squared_error(&rendered.pictures[0], &rendered.pictures[1])
    };
    let both = [true, false].map(|light_tree| cycles::render(subject, light_tree));
    let peer = both.into_iter().min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap();
    let [first, second] = &peer.pictures;

    // Were our light wrong, Cycles would lie further from it than its own noise explains.
    let noise = squared_error(first, second) / 2.0;
    let error = (squared_error(first, &truth) + squared_error(second, &truth)) / 2.0;
    let excess = (error / noise).sqrt();
    let brightness = 2.0 * total_light(&truth) / (total_light(first) + total_light(second));

    let samples = samples_to_reach(noise.min(error), subject, &scene, &truth);
    let (cpu, wall) = time_ours(subject, samples);
    println!("  {}: {brightness:.4}× Cycles's light, and {excess:.3}× its noise from it", subject.name);
    show(
        "  Cycles",
        peer.cpu,
        format!("{} samples, {:.2} s on the clock, error {:.5}", cycles::SAMPLES, peer.wall, noise.sqrt()),
    );
    show(
        "  ours",
        cpu,
        format!("{samples} samples, {wall:.2} s on the clock, {:.1}× as fast", peer.cpu / cpu),
    );
    assert!(excess < 1.1 && (brightness - 1.0).abs() < 0.005, "the two renderers disagree");
}

pub fn run() {
    for subject in scenes::all() {
        compare(&subject);
    }
}
