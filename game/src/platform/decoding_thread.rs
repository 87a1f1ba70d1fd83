//! Compressed sounds on a desktop, where each is decoded ahead, off the thread that feeds the device.

use std::sync::mpsc::{Receiver, TryRecvError, sync_channel};

use voxcade_codec::Playback;

/// They come to a second or more.
const PACKETS_AHEAD: usize = 64;
/// So many are decoded at once, so that a sound starts without a gap.
const FIRST_PACKETS: usize = 8;

/// Gives the samples of each packet, or none while the decoder is behind. Its thread ends when it is dropped.
pub struct Packets(Receiver<Vec<i16>>);

impl Packets {
    /// Plays `file` up to the frame `end`, and from there goes back to `loop_start`, if there is one.
    pub fn open<File>(file: File, loop_start: Option<u32>, end: u32) -> Option<Self>
    where
        File: AsRef<[u8]> + Clone + Send + Sync + 'static,
    {
        let mut playback = Playback::new(file, loop_start, end).ok()?;
        let (sender, receiver) = sync_channel(PACKETS_AHEAD);
        for packet in playback.by_ref().take(FIRST_PACKETS) {
            sender.send(packet).ok()?;
        }
        std::thread::spawn(move || playback.try_for_each(|packet| sender.send(packet)));
        Some(Self(receiver))
    }
}

impl Iterator for Packets {
    type Item = Vec<i16>;

    fn next(&mut self) -> Option<Vec<i16>> {
        match self.0.try_recv() {
            Ok(packet) => Some(packet),
            Err(TryRecvError::Empty) => Some(Vec::new()),
            Err(TryRecvError::Disconnected) => None,
        }
    }
}
