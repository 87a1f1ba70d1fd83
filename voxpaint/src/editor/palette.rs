//! The palette. Whatever moves colours also remaps the voxels, so the model looks as it did.

use std::array::from_fn;

use voxcade_voxel::{CellMap, Palette, Swatch};

use super::budget::OverBudget;
use super::oklab::{OklabPalette, oklab};
use super::refusal::Refusal;
use super::state::Editor;

/// Below this chroma, a colour is sorted among the greys.
const GREY_CHROMA: f32 = 0.025;
const DEGREES_PER_HUE: f32 = 24.0;

/// The steps to read the palette without its materials, to read one material, and to turn it all to Oklab.
const PALETTE_STEPS: usize = 300;
const MATERIAL_STEPS: usize = 20;
const OKLAB_STEPS: usize = 2000;

/// For each entry, the one that takes its place.
pub(super) type ColorMap = [u8; 256];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SortKey {
    /// Greys, then each hue from dark to light.
    Hue,
    /// From dark to light.
    Brightness,
    /// From the most used to the least.
    Use,
}

impl Editor {
    pub(super) fn palette(&self) -> Palette {
        self.budget.record(PALETTE_STEPS + MATERIAL_STEPS * self.document.scene.materials.len());
        self.document.scene.palette()
    }

    fn oklab_palette(&self) -> OklabPalette {
        self.budget.record(OKLAB_STEPS);
        OklabPalette::of(&self.palette())
    }

    /// The cels that are saved. Their colours, and the clipboard's, are what the palette must serve.
    fn saved_cels(&self) -> impl Iterator<Item = usize> + use<> {
        self.document.cels_in_use().into_iter().chain(self.document.spare_cels.to_vec())
    }

    /// Pays for a pass over every voxel that the palette serves.
    pub(crate) fn charge_all_voxels(&self, steps_per_voxel: usize) -> Result<(), OverBudget> {
        self.budget.charge_nodes(&self.document.scene.root, 2, 5)?;
        for cel in self.saved_cels() {
            self.budget.charge_scan(&self.document.cels[cel].cells, steps_per_voxel)?;
        }
        self.budget.charge_scan(&self.clipboard, steps_per_voxel)
    }

    /// How many voxels have each colour, in all parts and frames.
    pub fn color_counts(&self) -> [usize; 256] {
        let mut counts = [0; 256];
        for cel in self.document.cels_in_use() {
            count_colors(&self.document.cels[cel].cells, &mut counts);
        }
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
        let palette = self.palette();
        let looks = OklabPalette::of(&palette);
        let plain = Swatch::matt([0; 3]).finish();
        let mut among: Vec<u8> = (1..=255).filter(|&color| palette[color].finish() == plain).collect();
        if among.is_empty() {
            among.extend(1..=255);
        }
        wanted.iter().map(|&rgb| looks.nearest(Swatch::matt(rgb), among.iter().copied())).collect()
    }

    /// The entries that nothing needs: no voxel, model that the file does not show, or copied voxel.
    fn unused_colors(&self) -> Vec<u8> {
        let mut counts = [0; 256];
        for cel in self.saved_cels() {
            count_colors(&self.document.cels[cel].cells, &mut counts);
        }
        count_colors(&self.clipboard, &mut counts);
        (1..=255).filter(|&color| counts[usize::from(color)] == 0 && color != self.color).collect()
    }

    /// The first entry that is just this colour and material.
    fn exact_color(&self, swatch: Swatch) -> Option<u8> {
        let scene = &self.document.scene;
        self.budget.record(MATERIAL_STEPS);
        (1..=255).find(|&color| {
            scene.colors[usize::from(color)][..3] == swatch.color[..3] && scene.swatch(color) == swatch
        })
    }

    /// For each of `wanted`, a palette entry that has it. One that the palette lacks takes an entry
    /// that no voxel uses, or when those run out, the nearest colour.
    pub fn find_colors(&mut self, wanted: &[[u8; 3]]) -> Result<Vec<u8>, Refusal> {
        self.find_swatches(&Vec::from_iter(wanted.iter().copied().map(Swatch::matt)))
    }

    pub(super) fn find_swatches(&mut self, wanted: &[Swatch]) -> Result<Vec<u8>, Refusal> {
        let exact: Vec<_> = wanted.iter().map(|&swatch| self.exact_color(swatch)).collect();
        if let Some(all) = exact.iter().copied().collect() {
            return Ok(all);
        }
        self.charge_all_voxels(0)?;
        let mut free = self.unused_colors();
        free.retain(|&color| !exact.contains(&Some(color)));
        let mut looks = self.oklab_palette();
        let mut found = Vec::new();
        for (&swatch, exact) in wanted.iter().zip(exact) {
            if let Some(color) = exact {
                found.push(color);
            } else if let Some(color) = free.pop() {
                self.set_swatch(color, swatch);
                looks.0[usize::from(color)] = oklab(swatch);
                found.push(color);
            } else {
                found.push(looks.nearest(swatch, 1..=255));
            }
        }
        Ok(found)
    }

    fn remap(&mut self, map: &ColorMap) {
        for index in self.saved_cels() {
            remap_cells(&mut self.document.cel_mut(index).cells, map);
        }
        remap_cells(&mut self.clipboard, map);
        self.color = map[usize::from(self.color)];
    }

    pub fn sort_palette(&mut self, key: SortKey) {
        let looks = self.oklab_palette();
        let counts = self.color_counts();
        let rank = |&color: &usize| {
            let [lightness, a, b] = looks.0[color].to_array();
            let group = match key {
                SortKey::Hue if a.hypot(b) > GREY_CHROMA => {
                    1 + (b.atan2(a).to_degrees().rem_euclid(360.0) / DEGREES_PER_HUE) as usize
                }
                SortKey::Hue | SortKey::Brightness => 0,
                SortKey::Use => usize::MAX - counts[color],
            };
            (group, (lightness * 1e6) as i32)
        };
        let mut order: Vec<usize> = (1..256).collect();
        order.sort_by_cached_key(rank);
        self.reorder_palette(order);
    }

    /// Puts an entry at another place. Those between shift by one.
    pub fn move_color(&mut self, from: u8, to: u8) {
        let mut order: Vec<usize> = (1..256).filter(|&color| color != usize::from(from)).collect();
        order.insert(usize::from(to) - 1, from.into());
        self.reorder_palette(order);
    }

    /// `order` has the old places of the entries from 1 on.
    fn reorder_palette(&mut self, order: Vec<usize>) {
        let scene = self.document.scene_mut();
        // MagicaVoxel's own display order would shuffle the result.
        scene.other_chunks.retain(|chunk| &chunk.id != b"IMAP");
        let old_colors = scene.colors;
        let old_materials: Vec<_> =
            order.iter().map(|&from| scene.materials.remove(&(from as u32))).collect();
        let mut map = [0; 256];
        for ((from, material), to) in order.into_iter().zip(old_materials).zip(1..=255) {
            map[from] = to;
            scene.colors[usize::from(to)] = old_colors[from];
            if let Some(material) = material {
                scene.materials.insert(to.into(), material);
            }
        }
        self.remap(&map);
    }

    /// Merges the colours in use until at most `most` are, starting with those that are least missed.
    pub fn reduce_palette(&mut self, most: usize) {
        let palette = self.palette();
        let looks = self.oklab_palette();
        let mut counts = self.color_counts();
        let mut map: ColorMap = from_fn(|color| color as u8);
        let mut used: Vec<usize> = (1..256).filter(|&color| counts[color] > 0).collect();
        while used.len() > most.max(1) {
            self.budget.record(used.len() * used.len());
            let loss = |from: usize, to: usize| {
                let other_finish = f32::from(palette.0[from].finish() != palette.0[to].finish());
                (looks.0[from].distance_squared(looks.0[to]) + other_finish) * (counts[from] as f32).sqrt()
            };
            let Some(Merge { from, to, .. }) = cheapest_merge(&used, loss) else { break };
            counts[to] += counts[from];
            used.retain(|&color| color != from);
            for color in &mut map {
                if usize::from(*color) == from {
                    *color = to as u8;
                }
            }
        }
        self.remap(&map);
    }

    /// Puts colours into the palette from entry 1 on. With `keep_look`, voxels change to the nearest of
    /// them; without, they keep their entries and so take on the new colours.
    pub fn load_colors(&mut self, colors: &[[u8; 3]], keep_look: bool) {
        let old = self.palette();
        for (&rgb, color) in colors.iter().zip(1..=255) {
            if keep_look {
                self.set_swatch(color, Swatch::matt(rgb));
            } else {
                self.set_rgb(color, rgb);
            }
        }
        if keep_look && !colors.is_empty() {
            let looks = self.oklab_palette();
            let last = colors.len().min(255) as u8;
            self.remap(&from_fn(|color| if color == 0 { 0 } else { looks.nearest(old.0[color], 1..=last) }));
        }
    }
}

struct Merge {
    from: usize,
    to: usize,
    loss: f32,
}

fn cheapest_merge(colors: &[usize], loss_of: impl Fn(usize, usize) -> f32) -> Option<Merge> {
    let mut cheapest: Option<Merge> = None;
    for &from in colors {
        for &to in colors.iter().filter(|&&to| to != from) {
            let loss = loss_of(from, to);
            if cheapest.as_ref().is_none_or(|cheapest| loss < cheapest.loss) {
                cheapest = Some(Merge { from, to, loss });
            }
        }
    }
    cheapest
}

pub(super) fn count_colors(cells: &CellMap, counts: &mut [usize; 256]) {
    cells.iter().for_each(|(_, color)| counts[usize::from(color)] += 1);
}

pub(super) fn remap_cells(cells: &mut CellMap, map: &ColorMap) {
    let old = cells.clone();
    let changed = old.iter().filter(|&(_, color)| map[usize::from(color)] != color);
    cells.extend(changed.map(|(cell, color)| (cell, map[usize::from(color)])));
}
