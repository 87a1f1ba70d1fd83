//! A sound that is decoded as it plays. Kira's own streaming needs threads, which a browser lacks.

use std::convert::Infallible;
use std::sync::Arc;

use kira::command::{CommandReader, CommandWriter, ValueChangeCommand, command_writer_and_reader};
use kira::info::Info;
use kira::sound::{Sound, SoundData};
use kira::{Decibels, Frame, Parameter, Tween, interpolate_frame};
use voxcade_defs::Name;
use voxcade_pack::{LoopPoints, Pack};

use super::samples::stereo_frame;
use crate::platform::decoding::Packets;

/// The file of a compressed sound, where it lies in its pack.
#[derive(Clone)]
pub struct SoundFile {
    pub pack: Arc<Pack>,
    pub name: Name,
}

impl AsRef<[u8]> for SoundFile {
    fn as_ref(&self) -> &[u8] {
        self.pack.compressed_sound(&self.name).ok().flatten().map_or(&[], |sound| sound.file)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Repeat {
    Once,
    Loop,
}

pub struct Stream {
    packets: Packets,
    rate: u32,
    channels: usize,
    volume: Decibels,
}

impl Stream {
    pub fn open(file: SoundFile, repeat: Repeat, volume: Decibels) -> Option<Self> {
        let sound = file.pack.compressed_sound(&file.name).ok()??;
        let (loop_start, end) = match (repeat, sound.loop_points) {
            (Repeat::Once, _) => (None, sound.frames),
            (Repeat::Loop, None) => (Some(0), sound.frames),
            (Repeat::Loop, Some(LoopPoints { start, end })) => (Some(start), end),
        };
        let packets = Packets::open(file.clone(), loop_start, end)?;
        Some(Self { packets, rate: sound.rate, channels: sound.channels as usize, volume })
    }
}

/// Dropping it leaves the sound playing.
pub struct StreamHandle {
    volume: CommandWriter<ValueChangeCommand<Decibels>>,
    stop: CommandWriter<Tween>,
}

impl StreamHandle {
    pub fn set_volume(&mut self, volume: Decibels, tween: Tween) {
        self.volume.write(ValueChangeCommand { target: volume.into(), tween });
    }

    pub fn stop(&mut self, fade: Tween) {
        self.stop.write(fade);
    }
}

impl SoundData for Stream {
    type Error = Infallible;
    type Handle = StreamHandle;

    fn into_sound(self) -> Result<(Box<dyn Sound>, StreamHandle), Infallible> {
        let (volume, volume_commands) = command_writer_and_reader();
        let (stop, stop_commands) = command_writer_and_reader();
        let playing = PlayingStream {
            volume: Parameter::new(self.volume.into(), Decibels::IDENTITY),
            stream: self,
            volume_commands,
            stop_commands,
            is_stopping: false,
            is_finished: false,
            packet: Vec::new(),
            samples_taken: 0,
            recent: [Frame::ZERO; 4],
            // So many frames come in before the first is the one that is heard.
            between: 3.0,
        };
        Ok((Box::new(playing), StreamHandle { volume, stop }))
    }
}

struct PlayingStream {
    stream: Stream,
    volume: Parameter<Decibels>,
    volume_commands: CommandReader<ValueChangeCommand<Decibels>>,
    stop_commands: CommandReader<Tween>,
    is_stopping: bool,
    is_finished: bool,
    packet: Vec<i16>,
    samples_taken: usize,
    /// What is heard lies between the middle two.
    recent: [Frame; 4],
    /// How far it is from the one to the other.
    between: f64,
}

impl PlayingStream {
    fn next_frame(&mut self) -> Frame {
        if self.samples_taken + self.stream.channels > self.packet.len() {
            let packet = self.stream.packets.next();
            self.is_finished |= packet.is_none();
            self.packet = packet.unwrap_or_default();
            self.samples_taken = 0;
        }
        let Some(samples) = self.packet[self.samples_taken..].get(..self.stream.channels) else {
            return Frame::ZERO;
        };
        self.samples_taken += samples.len();
        stereo_frame(samples)
    }
}

impl Sound for PlayingStream {
    fn on_start_processing(&mut self) {
        self.volume.read_command(&mut self.volume_commands);
        if let Some(fade) = self.stop_commands.read() {
            self.volume.set(Decibels::SILENCE.into(), fade);
            self.is_stopping = true;
        }
    }

    fn process(&mut self, out: &mut [Frame], seconds_a_frame: f64, info: &Info) {
        let length = out.len() as f64;
        let has_faded = self.volume.update(seconds_a_frame * length, info);
        for (index, frame) in out.iter_mut().enumerate() {
            while self.between >= 1.0 {
                self.between -= 1.0;
                self.recent.rotate_left(1);
                self.recent[3] = self.next_frame();
            }
            let [before, from, to, after] = self.recent;
            let volume = self.volume.interpolated_value((index + 1) as f64 / length);
            *frame = interpolate_frame(before, from, to, after, self.between as f32) * volume.as_amplitude();
            self.between += f64::from(self.stream.rate) * seconds_a_frame;
        }
        self.is_finished |= self.is_stopping && has_faded;
    }

    fn finished(&self) -> bool {
        self.is_finished
    }
}
