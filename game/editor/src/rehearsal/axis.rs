//! From the ticks of a run to the level's clock, which stands still in a wait, and back.

use super::scene::Moment;

#[derive(Clone)]
pub struct Axis {
    /// The clock at each tick, from 0.
    clocks: Vec<u32>,
}

impl Default for Axis {
    fn default() -> Self {
        Self { clocks: vec![0] }
    }
}

impl Axis {
    pub(super) fn extend(&mut self, clocks: Vec<u32>) {
        self.clocks.extend(clocks);
    }

    pub fn last_tick(&self) -> u32 {
        self.clocks.len() as u32 - 1
    }

    /// Beyond the run, the clock is taken never to stop.
    pub fn moment_at(&self, tick: u32) -> Moment {
        let known = tick.min(self.last_tick());
        let clock = self.clocks[known as usize];
        if tick > known {
            return Moment { clock: clock.saturating_add(tick - known), waited: 0 };
        }
        Moment { clock, waited: tick - self.clocks.partition_point(|&own| own < clock) as u32 }
    }

    /// A moment of a wait that is over sooner is the end of that wait.
    pub fn tick_of(&self, moment: Moment) -> u32 {
        let last = self.last_tick();
        let last_clock = self.clocks[last as usize];
        if moment.clock > last_clock {
            return last.saturating_add(moment.clock - last_clock);
        }
        let first = self.clocks.partition_point(|&own| own < moment.clock) as u32;
        let end = self.clocks.partition_point(|&own| own <= moment.clock) as u32;
        first.saturating_add(moment.waited).min(end - 1)
    }

    /// The first and the last tick of each time that the clock stood still.
    pub fn waits(&self) -> impl Iterator<Item = [u32; 2]> {
        let mut first = 0;
        self.clocks.chunk_by(u32::eq).filter_map(move |same| {
            let wait = [first, first + same.len() as u32 - 1];
            first += same.len() as u32;
            (same.len() > 1).then_some(wait)
        })
    }
}
