//! Sound files, and sounds that are synthesised.

use hound::{SampleFormat, WavSpec, WavWriter};
use voxcade_harness::Sandbox;

use crate::project::{Project, project};

fn wav<S: hound::Sample + Copy>(channels: u16, bits: u16, format: SampleFormat, samples: &[S]) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    let spec = WavSpec { channels, sample_rate: 8000, bits_per_sample: bits, sample_format: format };
    let mut writer = WavWriter::new(&mut bytes, spec).unwrap();
    samples.iter().for_each(|&sample| writer.write_sample(sample).unwrap());
    writer.finalize().unwrap();
    bytes.into_inner()
}

/// The pitch of a pure tone, by how often it rises through zero.
fn hertz(samples: &[i16], rate: u32) -> f32 {
    let rises: Vec<usize> =
        (1..samples.len()).filter(|&at| samples[at - 1] < 0 && samples[at] >= 0).collect();
    (rises.len() - 1) as f32 * rate as f32 / (rises[rises.len() - 1] - rises[0]) as f32
}

#[test]
fn wav_of_every_sample_format_gives_the_same_samples() {
    let sandbox = Sandbox::default();
    for bits in [8, 16, 24, 32] {
        let samples = [0, 1, -2, -1].map(|halves: i32| halves << (bits - 2));
        sandbox.write(&format!("{bits}.wav"), wav(2, bits, SampleFormat::Int, &samples));
    }
    sandbox.write("float.WAV", wav(2, 32, SampleFormat::Float, &[0.0f32, 0.5, -1.0, -0.5]));
    let mut tagged = sandbox.read("16.wav");
    tagged.splice(12..12, *b"LIST\x03\0\0\0odd\0");
    sandbox.write("tagged.wav", tagged);
    let pack = sandbox.bake();
    for name in ["8", "16", "24", "32", "float", "tagged"] {
        let sound = pack.sound(name).unwrap();
        assert_eq!(
            (sound.rate, sound.channels, sound.samples),
            (8000, 2, &[0, 16384, -32768, -16384][..]),
            "{name}"
        );
    }
}

#[test]
fn ogg_vorbis_keeps_its_length_pitch_and_loudness() {
    let sandbox = Sandbox::default();
    // Made by `sox -n -r 22050 -c 1 -C 0 tone.ogg synth 0.2 sine 440 vol 0.5`.
    sandbox.write("tone.ogg", include_bytes!("tone.ogg"));
    let pack = sandbox.bake();
    let sound = pack.sound("tone").unwrap();
    assert_eq!((sound.rate, sound.channels, sound.samples.len()), (22050, 1, 4410));
    assert_eq!(hertz(&sound.samples[400..4000], sound.rate).round(), 440.0);
    assert!(sound.samples[400..4000].iter().max().unwrap().abs_diff(16384) < 1000);
}

#[test]
fn effects_and_music_are_synthesised() {
    let definitions = r#"{
      "sounds": {"beep": {"tones": [{"frequency": 1000, "delay": 0.125, "duration": 0.25, "voice": {"wave": "sine", "release": 0}}]}},
      "music": {"tune": {"tempo": 120, "stepsPerBeat": 2, "tracks": [
        {"voice": {"wave": "sine", "release": 0}, "notes": ["A4 - | A5 ."]}]}}
    }"#;
    let pack = project(&[("audio.json", definitions)]).bake();
    let [beep, tune] = ["beep", "tune"].map(|name| pack.sound(name).unwrap());
    assert_eq!((beep.rate, beep.seconds(), tune.seconds()), (32000, 0.375, 1.0));
    assert_eq!(beep.samples[..4000], [0; 4000]);
    assert_eq!(hertz(&beep.samples[4100..], beep.rate).round(), 1000.0);
    assert_eq!(
        [100..15900, 16100..23900].map(|span| hertz(&tune.samples[span], tune.rate).round()),
        [440.0, 880.0]
    );
    assert_eq!(tune.samples[24000..], [0; 8000]);
}

#[test]
fn bad_sounds_are_errors_that_name_the_cause() {
    let sandbox = project(&[
        ("tune.json", "{\"music\": {\"tune\": {\"tracks\": [{\"notes\":\n[\"C4 H2\"]}]}}}"),
        ("song.wav", "ID3 and so on"),
    ]);
    sandbox.write("cut.ogg", &include_bytes!("tone.ogg")[..200]);
    let causes = [
        "tune.json:2:2: error: `H2` is not a note",
        "song.wav: error: not a WAV",
        "cut.ogg: error: cannot read",
    ];
    sandbox.run("voxbake build").fails(1, &causes);
}
