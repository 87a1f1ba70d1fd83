//! The palette. Whatever moves colours also remaps the voxels, so the model looks as it did.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::Vec3;
use voxcade_voxel::{Node, Swatch};

use super::{Editor, Refusal};

/// What a palette is sorted by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SortKey {
    /// Greys, then each hue from dark to light.
    Hue,
    /// From dark to light.
    Brightness,
    /// From the most used to the least.
    Use,
}

/// A colour in Oklab, in which distance is about what the eye sees.
fn seen(swatch: Swatch) -> Vec3 {
    let linear = Vec3::from(swatch.linear());
    let times = |rows: [[f32; 3]; 3], vector: Vec3| Vec3::from(rows.map(|row| Vec3::from(row).dot(vector)));
    let cones = times([[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.63]], linear)
        .map(f32::cbrt);
    times([[0.2105, 0.7936, -0.0041], [1.978, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]], cones)
}

impl Editor {
    fn cels_in_use(&self) -> BTreeSet<usize> {
        self.document.scene.root.descendants().flat_map(Node::shape_keys).map(|key| key.model).collect()
    }

    /// How many voxels have each colour, in all parts and frames.
    pub fn color_counts(&self) -> [usize; 256] {
        let mut counts = [0; 256];
        self.cels_in_use()
            .into_iter()
            .flat_map(|cel| self.document.cels[cel].cells.iter())
            .for_each(|(_, color)| counts[usize::from(color)] += 1);
        counts
    }

    /// Sets a colour and its material.
    pub fn set_swatch(&mut self, color: u8, swatch: Swatch) {
        self.document.scene_mut().set_swatch(color, swatch);
    }

    /// Sets a colour and keeps its material.
    pub fn set_rgb(&mut self, color: u8, rgb: [u8; 3]) {
        self.document.scene_mut().colors[usize::from(color)][..3].copy_from_slice(&rgb);
    }

    /// For each of `wanted`, the entry that looks most like it. Plain ones come before any with a material.
    pub fn nearest_colors(&self, wanted: &[[u8; 3]]) -> Vec<u8> {
        let palette = self.document.scene.palette();
        let places = palette.0.map(seen);
        let is_plain = |color: &u8| palette[*color].finish() == Swatch::matt([0; 3]).finish();
        let mut among: Vec<u8> = (1..=255).filter(is_plain).collect();
        if among.is_empty() {
            among.extend(1..=255);
        }
        wanted.iter().map(|&rgb| nearest(seen(Swatch::matt(rgb)), &places, among.iter().copied())).collect()
    }

    /// The entries that nothing needs: no voxel, model that the file does not show, or copied voxel.
    fn unused_colors(&self) -> Vec<u8> {
        let mut is_used = self.color_counts().map(|count| count > 0);
        let spare = self.document.spare.iter().map(|&cel| &self.document.cels[cel].cells);
        for (_, color) in spare.chain([&self.clipboard]).flat_map(|cells| cells.iter()) {
            is_used[usize::from(color)] = true;
        }
        (1..=255).filter(|&color| !is_used[usize::from(color)] && color != self.color).collect()
    }

    /// For each of `wanted`, a palette entry that has it. One that the palette lacks takes an entry
    /// that no voxel uses, or when those run out, the nearest colour.
    pub fn find_colors(&mut self, wanted: &[[u8; 3]]) -> Vec<u8> {
        let mut palette = self.document.scene.palette();
        let exact: Vec<_> =
            wanted.iter().map(|&rgb| (1..=255).find(|&color| palette[color] == Swatch::matt(rgb))).collect();
        if let Some(all) = exact.iter().copied().collect() {
            return all;
        }
        let mut free = self.unused_colors();
        free.retain(|&color| !exact.contains(&Some(color)));
        let mut places = palette.0.map(seen);
        let mut find = |rgb: [u8; 3]| {
            let swatch = Swatch::matt(rgb);
            let Some(color) = free.pop() else { return nearest(seen(swatch), &places, 1..=255) };
            (palette.0[usize::from(color)], places[usize::from(color)]) = (swatch, seen(swatch));
            self.set_swatch(color, swatch);
            color
        };
        wanted.iter().zip(exact).map(|(&rgb, exact)| exact.unwrap_or_else(|| find(rgb))).collect()
    }

    /// Fills the entries between two with an even blend of them.
    pub fn ramp(&mut self, a: u8, b: u8) -> Result<(), Refusal> {
        let (first, last) = (a.min(b), a.max(b));
        if last - first < 2 {
            return Err(
                "A ramp needs two colours with room between them: click one, and Shift+click the other."
                    .to_owned(),
            );
        }
        let [from, to] =
            [first, last].map(|color| self.document.scene.colors[usize::from(color)].map(f32::from));
        for color in first + 1..last {
            let share = f32::from(color - first) / f32::from(last - first);
            self.set_rgb(
                color,
                [0, 1, 2].map(|channel| (from[channel] + (to[channel] - from[channel]) * share + 0.5) as u8),
            );
        }
        Ok(())
    }

    fn remap(&mut self, map: [u8; 256]) {
        for index in self.cels_in_use().into_iter().chain(self.document.spare.to_vec()) {
            let changes: Vec<_> = self.document.cels[index]
                .cells
                .iter()
                .map(|(cell, color)| (cell, map[usize::from(color)]))
                .collect();
            Arc::make_mut(&mut self.document.cels[index]).cells.extend(changes);
        }
        self.clipboard = self.clipboard.iter().map(|(cell, color)| (cell, map[usize::from(color)])).collect();
        self.color = map[usize::from(self.color)];
    }

    /// Sorts the palette.
    pub fn sort_palette(&mut self, key: SortKey) {
        let (places, counts) = (self.document.scene.palette().0.map(seen), self.color_counts());
        let rank = |&color: &usize| {
            let [light, a, b] = places[color].to_array();
            let group = match key {
                SortKey::Hue if a.hypot(b) > 0.025 => {
                    1 + (b.atan2(a).to_degrees().rem_euclid(360.0) / 24.0) as usize
                }
                SortKey::Hue | SortKey::Brightness => 0,
                SortKey::Use => usize::MAX - counts[color],
            };
            (group, (light * 1e6) as i32)
        };
        let (mut order, mut map, old) =
            ((1..256).collect::<Vec<usize>>(), [0; 256], self.document.scene.clone());
        order.sort_by_key(rank);
        let scene = self.document.scene_mut();
        // MagicaVoxel's own display order would shuffle the result.
        scene.other_chunks.retain(|chunk| &chunk.id != b"IMAP");
        scene.materials.retain(|id, _| !(1..256).contains(id));
        for (from, to) in order.into_iter().zip(1..256) {
            (map[from], scene.colors[to]) = (to as u8, old.colors[from]);
            scene
                .materials
                .extend(old.materials.get(&(from as u32)).map(|material| (to as u32, material.clone())));
        }
        self.remap(map);
    }

    /// Merges the colours in use until at most `most` are, starting with those that are least missed.
    pub fn reduce_palette(&mut self, most: usize) {
        let (palette, mut counts, mut map) =
            (self.document.scene.palette(), self.color_counts(), std::array::from_fn(|color| color as u8));
        let (places, mut used) =
            (palette.0.map(seen), (1..256).filter(|&color| counts[color] > 0).collect::<Vec<usize>>());
        while used.len() > most.max(1) {
            let cost = |&(from, to): &(usize, usize)| {
                let other_finish = f32::from(palette.0[from].finish() != palette.0[to].finish());
                (places[from].distance_squared(places[to]) + other_finish) * (counts[from] as f32).sqrt()
            };
            let pairs = used
                .iter()
                .flat_map(|&from| used.iter().filter(move |&&to| to != from).map(move |&to| (from, to)));
            let Some((_, (from, to))) =
                pairs.map(|pair| (cost(&pair), pair)).min_by(|a, b| a.0.total_cmp(&b.0))
            else {
                break;
            };
            counts[to] += counts[from];
            used.retain(|&color| color != from);
            map.iter_mut().filter(|color| usize::from(**color) == from).for_each(|color| *color = to as u8);
        }
        self.remap(map);
    }

    /// Puts colours into the palette from entry 1 on. With `keep_look`, voxels change to the nearest of
    /// them; without, they keep their entries and so take on the new colours.
    pub fn load_colors(&mut self, colors: &[[u8; 3]], keep_look: bool) {
        let (old, count) = (self.document.scene.palette(), colors.len().min(255) as u8);
        for (&rgb, color) in colors.iter().zip(1..=255) {
            if keep_look { self.set_swatch(color, Swatch::matt(rgb)) } else { self.set_rgb(color, rgb) }
        }
        if keep_look && count > 0 {
            let places = self.document.scene.palette().0.map(seen);
            self.remap(std::array::from_fn(|color| {
                if color == 0 { 0 } else { nearest(seen(old.0[color]), &places, 1..=count) }
            }));
        }
    }
}

fn nearest(wanted: Vec3, places: &[Vec3; 256], among: impl Iterator<Item = u8>) -> u8 {
    let distance = |color: &u8| places[usize::from(*color)].distance_squared(wanted);
    among.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(1)
}
