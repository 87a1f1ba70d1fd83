//! A replay file that grows as the run goes on, so that a crash loses at most a second.

use voxcade_sim::{Input, Recorder, World};

use crate::failure::Failure;
use crate::platform::files::Tail;
use crate::platform::now;

pub struct Recording {
    recorder: Recorder,
    tail: Tail,
}

impl Recording {
    /// `create` makes the file from its first bytes.
    pub fn start(
        world: &World,
        create: impl FnOnce(&[u8]) -> Result<Tail, Failure>,
    ) -> Result<Self, Failure> {
        let mut recorder = Recorder::new(world, now());
        let tail = create(&recorder.take())?;
        Ok(Self { recorder, tail })
    }

    pub fn add(&mut self, input: Input, world: &World) -> Result<(), Failure> {
        self.recorder.record(input, world);
        self.tail.append(&self.recorder.take())
    }

    /// Keeps the ticks so far of a run that has broken down.
    pub fn cut(mut self) {
        self.tail.append(&self.recorder.cut()).ok();
    }

    pub fn finish(mut self, world: &World) -> Result<Tail, Failure> {
        self.tail.append(&self.recorder.finish(world))?;
        Ok(self.tail)
    }
}
