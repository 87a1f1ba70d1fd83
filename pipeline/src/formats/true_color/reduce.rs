//! Finds at most 255 palette entries for any number of swatches.
//!
//! Swatches are merged only with those of the same finish, so glass stays glass. Within a finish, Wu's
//! method picks centres in Oklab, and a few rounds of k-means move each to the mean of its colours.
//! The result is the same on every machine.

use std::array::from_fn;
use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use quantette::color_map::{IndexedColorMap, NearestNeighborColorMap};
use quantette::deps::palette::Oklab;
use quantette::wu::{BinnerF32x3, WuF32x3};
use quantette::{PaletteBuf, PaletteCounts, PaletteSize};
use voxcade_voxel::Swatch;

use super::voxels::Voxels;

const ENTRIES: usize = 255;
/// With more finishes than this, too few entries would be left for colours, so finishes are rounded.
const MAX_FINISHES: usize = 32;
const ROUNDS: usize = 3;
/// Along each axis of the box around the colours.
const BINS: usize = 40;

type Finish = [u8; 4];

/// A swatch that some voxels have.
#[derive(Clone, Copy)]
struct Sample {
    swatch: Swatch,
    /// The root of their number, so that a wide plain does not crowd out a small accent.
    weight: u32,
}

pub(crate) struct Reduction {
    /// The swatch of cell value 1 comes first.
    pub palette: Vec<Swatch>,
    /// What was lost, if anything was.
    pub note: Option<String>,
    colors: HashMap<Swatch, u8>,
}

impl Reduction {
    pub fn of(shapes: &[&Voxels]) -> Self {
        Self::of_runs(shapes.iter().flat_map(|shape| &shape.runs).map(|run| (run.swatch, run.length.into())))
    }

    /// A run is a swatch, and how many voxels or pixels have it.
    pub fn of_runs(runs: impl IntoIterator<Item = (Swatch, u32)>) -> Self {
        let samples = samples(runs);
        let mut reduction = Self { palette: Vec::new(), note: None, colors: HashMap::default() };
        if samples.len() <= ENTRIES {
            for sample in &samples {
                reduction.add_entry(sample.swatch, [sample.swatch]);
            }
            return reduction;
        }
        let groups = by_finish(&samples);
        let sizes: Vec<usize> = groups.values().map(Vec::len).collect();
        for ((&finish, group), entries) in groups.iter().zip(share_entries(&sizes)) {
            for cluster in clusters(group, entries) {
                let entry = Swatch::with_finish(mean(&cluster), finish);
                reduction.add_entry(entry, cluster.iter().map(|sample| sample.swatch));
            }
        }
        reduction.note = Some(reduction.describe(&samples));
        reduction
    }

    /// The cell value for one of the swatches that were reduced.
    pub fn color(&self, swatch: Swatch) -> u8 {
        self.colors[&swatch]
    }

    fn add_entry(&mut self, entry: Swatch, members: impl IntoIterator<Item = Swatch>) {
        self.palette.push(entry);
        let color = self.palette.len() as u8;
        self.colors.extend(members.into_iter().map(|swatch| (swatch, color)));
    }

    fn describe(&self, samples: &[Sample]) -> String {
        let entry_of = |swatch: Swatch| self.palette[usize::from(self.color(swatch)) - 1];
        let mut worst = samples[0].swatch;
        let mut largest_error = 0.0;
        for &Sample { swatch, .. } in samples {
            let error = swatch.oklab_distance(entry_of(swatch));
            if error > largest_error {
                largest_error = error;
                worst = swatch;
            }
        }
        let hex = |Swatch { color: [r, g, b, _], .. }| format!("#{r:02x}{g:02x}{b:02x}");
        let mut note = format!(
            "its {} colours were reduced to {}; the largest error is {largest_error:.3} in Oklab, \
             where black to white is 1 ({} became {})",
            samples.len(),
            self.palette.len(),
            hex(worst),
            hex(entry_of(worst)),
        );
        if samples.iter().any(|sample| sample.swatch.finish() != entry_of(sample.swatch).finish()) {
            note.push_str(", and its materials were rounded");
        }
        note
    }
}

/// Each swatch once, in the order of first use.
fn samples(runs: impl IntoIterator<Item = (Swatch, u32)>) -> Vec<Sample> {
    let mut indices = HashMap::default();
    let mut samples = Vec::new();
    for (swatch, length) in runs {
        let index = *indices.entry(swatch).or_insert_with(|| {
            samples.push(Sample { swatch, weight: 0 });
            samples.len() as u32 - 1
        });
        samples[index as usize].weight += length;
    }
    for sample in &mut samples {
        sample.weight = sample.weight.isqrt();
    }
    samples
}

fn by_finish(samples: &[Sample]) -> BTreeMap<Finish, Vec<Sample>> {
    let finishes: BTreeSet<Finish> = samples.iter().map(|sample| sample.swatch.finish()).collect();
    // Each divides 255, so none and full stay as they are. The last leaves 16 finishes.
    let steps: [u16; 7] = [1, 3, 5, 15, 51, 85, 255];
    let round = |finish: Finish, step: u16| {
        let mut rounded = finish.map(|value| ((u16::from(value) + step / 2) / step * step) as u8);
        // Glass must not vanish.
        rounded[0] = rounded[0].max(step.div_ceil(2) as u8);
        rounded
    };
    let leaves_few = |&step: &u16| {
        BTreeSet::from_iter(finishes.iter().map(|&finish| round(finish, step))).len() <= MAX_FINISHES
    };
    let step = steps.into_iter().find(leaves_few).unwrap_or(255);
    let mut groups = BTreeMap::<Finish, Vec<Sample>>::new();
    for &sample in samples {
        groups.entry(round(sample.swatch.finish(), step)).or_default().push(sample);
    }
    groups
}

/// How many entries each group gets: at least one, and more by the root of its number of colours.
fn share_entries(sizes: &[usize]) -> Vec<usize> {
    let mut shares = vec![1; sizes.len()];
    for _ in sizes.len()..ENTRIES {
        let wanting = (0..sizes.len()).filter(|&group| shares[group] < sizes[group]);
        let need = |&group: &usize| sizes[group] * ENTRIES * ENTRIES / shares[group].pow(2);
        if let Some(neediest) = wanting.max_by_key(need) {
            shares[neediest] += 1;
        }
    }
    shares
}

/// At most `count` sets of samples that look alike.
fn clusters(samples: &[Sample], count: usize) -> Vec<Vec<Sample>> {
    if samples.len() <= count {
        return samples.iter().map(|&sample| vec![sample]).collect();
    }
    let points: Vec<Oklab> = samples.iter().map(|sample| sample.swatch.oklab().into()).collect();
    let mut centres = first_centres(samples, &points, count);
    let mut clusters = Vec::new();
    for _ in 0..ROUNDS {
        clusters = vec![Vec::new(); centres.len()];
        let palette = PaletteBuf::new(centres).expect("there are from 1 to 255 centres");
        let nearest = NearestNeighborColorMap::new(palette).map_to_indices(&points);
        for (&sample, index) in samples.iter().zip(nearest) {
            clusters[usize::from(index)].push(sample);
        }
        clusters.retain(|cluster| !cluster.is_empty());
        centres = clusters.iter().map(|cluster| Swatch::matt(mean(cluster)).oklab().into()).collect();
    }
    clusters
}

fn first_centres(samples: &[Sample], points: &[Oklab], count: usize) -> Vec<Oklab> {
    // The bins span only the colours at hand, so that many shades of one colour are still told apart.
    let ranges = from_fn(|axis| {
        let values = points.iter().map(|point| [point.l, point.a, point.b][axis]);
        let low = values.clone().fold(f32::MAX, f32::min);
        let high = values.fold(f32::MIN, f32::max);
        (low, high + 1e-4)
    });
    let weights = samples.iter().map(|sample| sample.weight).collect();
    let counts = PaletteCounts::new(points.to_vec(), weights).expect("the voxels are within their limit");
    let wu = WuF32x3::run_palette_counts(&counts, BinnerF32x3::<BINS, BINS, BINS>::new(ranges));
    let mut centres =
        wu.expect("there are samples").palette(PaletteSize::from_usize_clamped(count)).into_vec();
    // Colours along a line, such as greys, fill too few bins. The entries left go to the worst served.
    if centres.len() < count {
        let distance = |a: &Oklab, b: &Oklab| (a.l - b.l).powi(2) + (a.a - b.a).powi(2) + (a.b - b.b).powi(2);
        let mut errors = vec![f32::MAX; points.len()];
        for index in 0..count {
            if index == centres.len() {
                let worst = (0..points.len()).max_by(|&a, &b| errors[a].total_cmp(&errors[b]));
                centres.extend(worst.map(|worst| points[worst]));
            }
            for (error, point) in errors.iter_mut().zip(points) {
                *error = error.min(distance(point, &centres[index]));
            }
        }
    }
    centres
}

/// The colours of a cluster lie close together, so their mean in sRGB serves for that in Oklab.
fn mean(cluster: &[Sample]) -> [u8; 3] {
    let total: u64 = cluster.iter().map(|sample| u64::from(sample.weight)).sum();
    from_fn(|channel| {
        let weighted = |sample: &Sample| u64::from(sample.swatch.color[channel]) * u64::from(sample.weight);
        let sum: u64 = cluster.iter().map(weighted).sum();
        ((sum + total / 2) / total) as u8
    })
}
