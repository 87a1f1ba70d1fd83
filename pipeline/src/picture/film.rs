//! Many pictures of one model through one window, so that it stands still from one to the next.

use image::RgbaImage;
use rayon::prelude::*;
use voxcade_pack::{Model, ModelPose, Pack, SpriteClip};

use super::camera::Reach;
use super::{Camera, Figure, MAX_FILM_PIXELS, RenderError, View, Window, draw};
use crate::takes::Take;

/// Each picture holds its triangles, so those of a heavier model are drawn one at a time. So are traced
/// pictures, of which one keeps every thread busy.
const MAX_PARALLEL_TRIANGLES: usize = 1 << 21;

pub struct Film {
    /// Where the model's origin is in every picture, as shares of its size from the top left.
    pub pivot: [f32; 2],
    /// Each take in every direction, and then the next take.
    pub strips: Vec<Strip>,
}

/// One take from one direction.
pub struct Strip {
    /// That of the take, and among several directions also `/0`, `/1` and so on.
    pub name: String,
    pub looping: bool,
    /// Each with the milliseconds that it shows for.
    pub pictures: Vec<(RgbaImage, u32)>,
}

impl Strip {
    /// As a clip of a sprite, whose frames from `first` on are its pictures.
    pub fn clip(&self, first: u32) -> SpriteClip {
        let mut clip = SpriteClip::default();
        clip.name.clone_from(&self.name);
        clip.frames = (first..).take(self.pictures.len()).collect();
        clip.looping = self.looping;
        clip
    }
}

impl Film {
    /// The window is the smallest that holds every pose from every direction.
    pub fn shoot(
        pack: &Pack,
        model: &Model,
        takes: &[Take],
        view: &View,
        directions: u32,
    ) -> Result<Self, RenderError> {
        let count = takes.iter().map(|take| take.moments.len()).sum::<usize>() * directions as usize;
        Self::check_size(count, view)?;
        let views: Vec<_> = (0..directions).map(|index| view.direction(index, directions)).collect();
        let shots = takes.iter().flat_map(|take| take.poses(model)).map(|pose| (pose, &views[..]));
        let (window, heaviest) = Self::survey(pack, model, view, shots)?;
        let mut strips = Vec::new();
        for take in takes {
            for (direction, &view) in views.iter().enumerate() {
                let shot = |index: usize| (take.pose(model, &take.moments[index]), Camera { view, window });
                let pictures = Self::draw_all(pack, model, heaviest, &view, take.moments.len(), shot)?;
                strips.push(Strip {
                    name: if directions > 1 {
                        format!("{}/{direction}", take.name)
                    } else {
                        take.name.clone()
                    },
                    looping: take.looping,
                    pictures: pictures.into_iter().zip(take.milliseconds()).collect(),
                });
            }
        }
        Ok(Self { pivot: window.pivot(), strips })
    }

    pub(super) fn check_size(count: usize, view: &View) -> Result<(), RenderError> {
        if u64::from(view.size).pow(2) * count as u64 > MAX_FILM_PIXELS {
            return Err(RenderError::TooManyPixels { count, size: view.size });
        }
        Ok(())
    }

    /// The window that holds each pose from each of its views, which are `view` at other yaws. And the most
    /// triangles in a pose.
    pub(super) fn survey<'a>(
        pack: &Pack,
        model: &Model,
        view: &View,
        shots: impl Iterator<Item = (ModelPose, &'a [View])>,
    ) -> Result<(Window, usize), RenderError> {
        let mut reach = Reach::NONE;
        let mut heaviest = 0;
        for (pose, views) in shots {
            let figure = Figure::new(pack, model, &pose)?;
            heaviest = figure.triangle_count().max(heaviest);
            reach = views.iter().map(|view| figure.reach(view)).fold(reach, Reach::union);
        }
        Ok((Window::around(reach, view), heaviest))
    }

    /// Draws `count` shots like `view` of a model that has at most `triangles` in any of them.
    pub fn draw_all(
        pack: &Pack,
        model: &Model,
        triangles: usize,
        view: &View,
        count: usize,
        shot: impl Fn(usize) -> (ModelPose, Camera) + Sync,
    ) -> Result<Vec<RgbaImage>, RenderError> {
        let picture = |index| {
            let (pose, camera) = shot(index);
            draw(&Figure::new(pack, model, &pose)?, &camera)
        };
        if triangles > MAX_PARALLEL_TRIANGLES || view.tracing.is_some() {
            (0..count).map(picture).collect()
        } else {
            (0..count).into_par_iter().map(picture).collect()
        }
    }
}
