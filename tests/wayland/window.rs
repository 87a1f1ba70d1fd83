//! Finding a window and its title bar on the screen.

use image::{GenericImageView, Rgb, RgbImage};
use voxcade_harness::eventually;

use crate::weston::Weston;

const BAR_HEIGHT: u32 = 35;

/// Where it is, with its title bar.
pub struct Window {
    left: u32,
    top: u32,
    width: u32,
    height: u32,
}

/// Shadows only darken the magenta.
fn is_desktop(pixel: &Rgb<u8>) -> bool {
    let [red, green, blue] = pixel.0;
    green == 0 && red == blue && red > 60
}

impl Window {
    /// Waits until the only window shows a picture under a title bar. `WAYLAND_SCREENSHOTS` names a folder for that.
    pub fn find(weston: &Weston, name: &str) -> Self {
        eventually("a picture under a title bar", || {
            let screen = weston.screenshot();
            if let Some(folder) = std::env::var_os("WAYLAND_SCREENSHOTS") {
                screen.save(std::path::Path::new(&folder).join(format!("{name}.png"))).unwrap();
            }
            Self::on(&screen).filter(|window| window.has_title_bar(&screen) && window.has_picture(&screen))
        })
    }

    /// Any window covers the middle of the screen.
    fn on(screen: &RgbImage) -> Option<Self> {
        let (width, height) = screen.dimensions();
        let mut columns = (0..width).filter(|&x| !is_desktop(&screen[(x, height / 2)]));
        let mut rows = (0..height).filter(|&y| !is_desktop(&screen[(width / 2, y)]));
        let left = columns.next()?;
        let top = rows.next()?;
        let window = Self { left, top, width: columns.next_back()? - left, height: rows.next_back()? - top };
        (window.width > 800 && window.height > 500).then_some(window)
    }

    /// A plain strip with writing in its middle, and a button at its right end.
    fn has_title_bar(&self, screen: &RgbImage) -> bool {
        let plain = screen[(self.left + 20, self.top + 10)];
        let ink = |from: u32, length: u32| {
            let places = (from..from + length).flat_map(|x| (6..BAR_HEIGHT - 6).map(move |y| (x, y)));
            let pixels = places.map(|(x, y)| screen[(self.left + x, self.top + y)]);
            pixels.filter(|pixel| pixel[1].abs_diff(plain[1]) > 50).count()
        };
        ink(20, 150) == 0 && ink(self.width / 2 - 50, 100) > 50 && ink(self.width - 32, 26) > 5
    }

    /// Panels and an empty view are grey, so colour in the middle third is a model.
    fn has_picture(&self, screen: &RgbImage) -> bool {
        let third = self.width / 3;
        let middle = screen.view(self.left + third, self.top + 120, third, self.height / 2);
        let is_colorful =
            |[red, green, blue]: [u8; 3]| red.max(green).max(blue) - red.min(green).min(blue) > 80;
        middle.pixels().filter(|(_, _, pixel)| is_colorful(pixel.0)).count() > 300
    }

    /// At a place under the title bar.
    pub fn click(&self, weston: &Weston, [x, y]: [u32; 2]) {
        weston.xdotool(&format!("mousemove {} {} click 1", self.left + x, self.top + BAR_HEIGHT + y));
    }

    pub fn click_close_button(&self, weston: &Weston) {
        weston.xdotool(&format!(
            "mousemove {} {} click 1",
            self.left + self.width - 18,
            self.top + BAR_HEIGHT / 2
        ));
    }
}
