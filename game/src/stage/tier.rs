//! How much work goes into the picture, and choosing that by the time that frames take.

use voxcade_render::Quality;

/// Seconds of frames that are judged together, and the fewest frames.
const WINDOW: f32 = 1.0;
const FEWEST_FRAMES: usize = 5;
/// A frame of this many seconds is as quick as most displays allow, so there may be time to spare.
const QUICK: f32 = 1.0 / 57.0;
/// Windows of quick frames before a better tier is tried. Each try that fails makes the wait this much longer.
const FIRST_WAIT: u32 = 4;
const BACK_OFF: u32 = 4;
/// If the lowest tier still takes this share of the time that a better one took, the picture is not what is slow.
const NO_GAIN: f32 = 0.9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tier {
    pub quality: Quality,
    /// Of the scene. The HUD and enemy shots have every pixel of the window.
    pub max_pixels: u32,
}

impl Tier {
    pub const HIGH: Self = Self { quality: Quality::High, max_pixels: u32::MAX };
    pub const MEDIUM: Self = Self { quality: Quality::Medium, max_pixels: 1920 * 1080 };
    pub const LOW: Self = Self { quality: Quality::Low, max_pixels: 640 * 360 };

    /// The seconds of a frame above which a lower tier is better. Above the low quality, smoothness comes first.
    fn slowest_frame(self) -> f32 {
        if self.quality == Quality::Low { 1.0 / 29.0 } else { 1.0 / 48.0 }
    }
}

const ABOVE_LOW: Tier = Tier { max_pixels: 854 * 480, ..Tier::LOW };
/// From the best down.
const HARDWARE_TIERS: &[Tier] = &[
    Tier::HIGH,
    Tier { max_pixels: 2560 * 1440, ..Tier::HIGH },
    Tier::MEDIUM,
    Tier { max_pixels: 1280 * 720, ..Tier::MEDIUM },
    ABOVE_LOW,
    Tier::LOW,
];
/// A software adapter stalls for seconds to compile the shaders of another quality.
const SOFTWARE_TIERS: &[Tier] = &[Tier { max_pixels: 1280 * 720, ..Tier::LOW }, ABOVE_LOW, Tier::LOW];

/// Steps down when frames are slow, and now and then tries a step up. A display hides the time that is to
/// spare, so trying is the only way to know.
pub struct Governor {
    tiers: &'static [Tier],
    place: usize,
    /// The seconds of each frame in the present window.
    frames: Vec<f32>,
    quick_windows: u32,
    wait: u32,
    /// Whether the last step was up.
    is_trying: bool,
    /// Where the steps down began, and the seconds of a frame there.
    descent: Option<(usize, f32)>,
    /// Frames of up to this many seconds are as quick as something other than the picture allows.
    floor: f32,
}

impl Governor {
    pub fn new(is_software: bool) -> Self {
        Self {
            tiers: if is_software { SOFTWARE_TIERS } else { HARDWARE_TIERS },
            place: usize::from(is_software),
            frames: Vec::new(),
            quick_windows: 0,
            wait: FIRST_WAIT,
            is_trying: false,
            descent: None,
            floor: 0.0,
        }
    }

    pub fn tier(&self) -> Tier {
        self.tiers[self.place]
    }

    /// Takes the seconds from one frame to the next.
    pub fn observe(&mut self, seconds: f32) {
        self.frames.push(seconds);
        if self.frames.len() < FEWEST_FRAMES || self.frames.iter().sum::<f32>() < WINDOW {
            return;
        }
        // The median is not moved by a stall, such as that of loading a level.
        self.frames.sort_by(f32::total_cmp);
        let usual = self.frames[self.frames.len() / 2];
        self.frames.clear();
        if usual > self.tier().slowest_frame().max(self.floor) {
            self.step_down(usual);
        } else {
            self.keep_up(usual);
        }
    }

    fn step_down(&mut self, usual: f32) {
        self.quick_windows = 0;
        if self.is_trying {
            self.is_trying = false;
            self.wait = self.wait.saturating_mul(BACK_OFF);
        }
        self.descent.get_or_insert((self.place, usual));
        if self.place + 1 < self.tiers.len() {
            self.place += 1;
        } else {
            self.end_descent(usual);
        }
    }

    fn keep_up(&mut self, usual: f32) {
        if self.tier().quality == Quality::Low {
            self.end_descent(usual);
        }
        self.descent = None;
        self.quick_windows = if usual <= QUICK { self.quick_windows + 1 } else { 0 };
        if self.quick_windows >= self.wait && self.place > 0 {
            self.place -= 1;
            self.quick_windows = 0;
            self.is_trying = true;
        }
    }

    /// Goes back up if giving up a quality gained nothing, as on a display of 30 hertz or in a battery saver.
    fn end_descent(&mut self, usual: f32) {
        if let Some((place, before)) = self.descent.take()
            && self.tiers[place].quality != Quality::Low
            && usual > before * NO_GAIN
        {
            self.place = place;
            self.floor = usual / NO_GAIN;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays for some seconds on a display of `hertz`, and returns the seconds that were spent in each tier.
    fn play(governor: &mut Governor, seconds: f32, hertz: f32, milliseconds: &[f32]) -> Vec<f32> {
        let mut spent = vec![0.0; milliseconds.len()];
        while spent.iter().sum::<f32>() < seconds {
            let frame = (milliseconds[governor.place] / 1000.0 * hertz).ceil() / hertz;
            spent[governor.place] += frame;
            governor.observe(frame);
        }
        spent
    }

    #[test]
    fn a_quick_adapter_keeps_the_best_tier_through_a_stall() {
        let mut governor = Governor::new(false);
        governor.observe(3.0);
        assert_eq!(play(&mut governor, 30.0, 60.0, &[9.0, 8.0, 4.0, 3.0, 1.0, 1.0])[1..], [0.0; 5]);
    }

    #[test]
    fn a_slow_adapter_settles_on_the_best_tier_that_is_smooth_and_seldom_tries_another() {
        let mut governor = Governor::new(false);
        let spent = play(&mut governor, 600.0, 60.0, &[40.0, 30.0, 19.0, 12.0, 4.0, 3.0]);
        assert!(spent[3] > 590.0 && spent[4] == 0.0, "{spent:?}");
    }

    #[test]
    fn quality_comes_back_when_the_load_has_passed() {
        let mut governor = Governor::new(false);
        play(&mut governor, 10.0, 60.0, &[90.0, 80.0, 50.0, 40.0, 20.0, 15.0]);
        assert_eq!(governor.tier(), ABOVE_LOW);
        play(&mut governor, 30.0, 60.0, &[9.0, 8.0, 4.0, 3.0, 1.0, 1.0]);
        assert_eq!(governor.tier(), Tier::HIGH);
    }

    #[test]
    fn a_display_of_thirty_hertz_costs_no_quality() {
        let mut governor = Governor::new(false);
        let spent = play(&mut governor, 100.0, 30.0, &[9.0, 8.0, 4.0, 3.0, 1.0, 1.0]);
        assert!(spent[0] > 94.0, "{spent:?}");
    }

    #[test]
    fn a_software_adapter_changes_only_its_pixels() {
        for (milliseconds, pixels) in [([12.0, 8.0, 6.0], 1280 * 720), ([90.0, 60.0, 58.0], 640 * 360)] {
            let mut governor = Governor::new(true);
            assert_eq!(governor.tier(), ABOVE_LOW);
            play(&mut governor, 20.0, 1000.0, &milliseconds);
            assert_eq!(governor.tier(), Tier { quality: Quality::Low, max_pixels: pixels });
        }
    }
}
