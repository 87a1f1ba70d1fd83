//! Glyphs as pictures, at one size.

use ab_glyph_rasterizer::{Point, point};
use image::RgbaImage;
use skrifa::font::glyph::outline::{ControlBoundsSink, PathSink};
use skrifa::{DrawMemory, GlyphId, HintOptions, RasterTarget, ScalerFont};

use super::{FontFault, Typeface};
use crate::formats::guard::guarded;

/// No true glyph reaches this many times its font's size from the pen.
const REACH: f32 = 16.0;

pub struct Rasterizer<'a> {
    typeface: &'a Typeface,
    scaler: ScalerFont,
    size: f32,
    is_smooth: bool,
    /// Pixels from one line to the next.
    pub line_height: u32,
    /// Pixels from the top of a line down to where its letters stand.
    pub baseline: u32,
}

pub struct GlyphPicture {
    /// White, with the glyph as its opacity.
    pub image: RgbaImage,
    /// Where its top left lies, from the pen at the top of the line.
    pub corner: [i32; 2],
    pub advance: u32,
}

impl<'a> Rasterizer<'a> {
    /// `size` is pixels to the em. Unless it `is_smooth`, each pixel is wholly on or off.
    pub fn new(typeface: &'a Typeface, size: u32, is_smooth: bool) -> Result<Self, FontFault> {
        guarded(FontFault::Damaged, || {
            let size = size as f32;
            // Only the font's own hints, since automatic ones would bend a font that is drawn in pixels.
            let target = if is_smooth { RasterTarget::Light } else { RasterTarget::Mono };
            let hints =
                HintOptions::interpreter().with_target(target).with_preserve_linear_metrics(is_smooth);
            let scaler = ScalerFont::hinted(typeface.0.clone(), size, hints);
            scaler.outline_source().ok_or(FontFault::NoOutlines)?;
            let line = scaler.metrics().h_line().ok_or(FontFault::Damaged)?;
            let baseline = (line.ascender + line.line_gap / 2.0).round() as u32;
            let line_height = (line.ascender + line.descender.abs() + line.line_gap).round().max(1.0) as u32;
            Ok(Self { typeface, scaler, size, is_smooth, line_height, baseline })
        })
    }

    pub fn draw(&self, character: char) -> Result<GlyphPicture, FontFault> {
        let draw = || self.draw_glyph(self.typeface.glyph(character)?);
        guarded((), || draw().ok_or(())).map_err(|()| FontFault::Glyph(character))
    }

    fn draw_glyph(&self, glyph: GlyphId) -> Option<GlyphPicture> {
        let outline = self.scaler.outline(glyph)?;
        let mut bounds = ControlBoundsSink::new();
        let hinted = outline.draw(DrawMemory::Scratch, &mut bounds).ok()?;
        let bounds = bounds.bounding_box().unwrap_or_default();
        let [left, top, right, bottom] =
            [bounds.x_min, bounds.y_max, bounds.x_max, bounds.y_min].map(snapped);
        let edges = [left.floor(), top.ceil(), right.ceil(), bottom.floor()];
        if edges.iter().any(|edge| edge.abs() > REACH * self.size) {
            return None;
        }
        let [left, top, right, bottom] = edges;
        let width = (right - left).max(1.0) as u32;
        let height = (top - bottom).max(1.0) as u32;
        let mut canvas = Canvas {
            coverage: ab_glyph_rasterizer::Rasterizer::new(width as usize, height as usize),
            top_left: point(left, top),
            contour_start: Point::default(),
            pen: Point::default(),
        };
        outline.draw(DrawMemory::Scratch, &mut canvas).ok()?;
        let mut image = RgbaImage::new(width, height);
        canvas.coverage.for_each_pixel_2d(|x, y, share| {
            let share = if self.is_smooth { share } else { share.round() };
            image.put_pixel(x, y, [u8::MAX, u8::MAX, u8::MAX, (share * 255.0).round() as u8].into());
        });
        let advance = hinted.h_advance.unwrap_or_else(|| self.scaler.linear_glyph_metrics().h_advance(glyph));
        let corner = [left as i32, self.baseline as i32 - top as i32];
        Some(GlyphPicture { image, corner, advance: advance.round() as u32 })
    }
}

/// Outlines are scaled in 64ths of a pixel, so an edge that is meant to be on the grid may miss it by one.
fn snapped(pixels: f32) -> f32 {
    if (pixels - pixels.round()).abs() < 1.5 / 64.0 { pixels.round() } else { pixels }
}

/// Takes an outline, whose Y is up.
struct Canvas {
    coverage: ab_glyph_rasterizer::Rasterizer,
    top_left: Point,
    contour_start: Point,
    pen: Point,
}

impl Canvas {
    fn place(&self, x: f32, y: f32) -> Point {
        point(snapped(x) - self.top_left.x, self.top_left.y - snapped(y))
    }
}

impl PathSink for Canvas {
    fn move_to(&mut self, x: f32, y: f32) {
        self.pen = self.place(x, y);
        self.contour_start = self.pen;
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let end = self.place(x, y);
        self.coverage.draw_line(self.pen, end);
        self.pen = end;
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        let end = self.place(x, y);
        self.coverage.draw_quad(self.pen, self.place(control_x, control_y), end);
        self.pen = end;
    }

    fn curve_to(&mut self, first_x: f32, first_y: f32, second_x: f32, second_y: f32, x: f32, y: f32) {
        let end = self.place(x, y);
        self.coverage.draw_cubic(self.pen, self.place(first_x, first_y), self.place(second_x, second_y), end);
        self.pen = end;
    }

    fn close(&mut self) {
        self.coverage.draw_line(self.pen, self.contour_start);
        self.pen = self.contour_start;
    }
}
