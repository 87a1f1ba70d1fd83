//! Sound files, and sounds that are synthesised.

use voxcade_harness::Sandbox;
use voxcade_pack::LoopPoints;

use crate::project::{Project, project};
use crate::sound_file::{
    FLOAT, INTEGER, chunk, extensible, format, ogg_pages, pcm, restamped, riff, sampler, wav, wave64,
};

const SIGNAL: [i16; 4] = [0, 16384, -32768, -16384];
/// Made by `sox -n -r 22050 -c 1 -C 0 tone.ogg synth 0.2 sine 440 vol 0.5`.
const TONE: &[u8] = include_bytes!("tone.ogg");
const ID3_TAG: &[u8] = b"ID3\x03\0\0\0\0\0\x0cTIT2\0\0\0\x02\0\0\0a";

/// Bakes each file without a warning, and gives its samples.
fn samples_of(extension: &str, files: &[Vec<u8>]) -> Vec<Vec<i16>> {
    let sandbox = Sandbox::default();
    for (index, bytes) in files.iter().enumerate() {
        sandbox.write(&format!("{index}.{extension}"), bytes);
    }
    let pack = sandbox.bake();
    (0..files.len()).map(|index| pack.sound(&index.to_string()).unwrap().samples.to_vec()).collect()
}

#[track_caller]
fn assert_each_gives_the_signal(files: &[Vec<u8>]) {
    for (index, samples) in samples_of("WAV", files).into_iter().enumerate() {
        assert_eq!(samples, SIGNAL, "file {index}");
    }
}

/// The pitch of a pure tone, by how often it rises through zero.
pub fn hertz(samples: &[i16], rate: u32) -> f32 {
    let rises: Vec<usize> =
        (1..samples.len()).filter(|&at| samples[at - 1] < 0 && samples[at] >= 0).collect();
    (rises.len() - 1) as f32 * rate as f32 / (rises[rises.len() - 1] - rises[0]) as f32
}

#[test]
fn wav_of_every_sample_format_gives_the_same_samples() {
    let share = |sample: i16| f32::from(sample) / 32768.0;
    let floats = SIGNAL.map(|sample| share(sample).to_le_bytes());
    let doubles = SIGNAL.map(|sample| f64::from(share(sample)).to_le_bytes());
    let mut files = vec![
        wav(&format(INTEGER, 2, 2, 8), &[128, 192, 0, 64]),
        wav(&format(FLOAT, 2, 8, 32), floats.as_flattened()),
        wav(&format(FLOAT, 2, 16, 64), doubles.as_flattened()),
        wav(&extensible(FLOAT, 4, 32), floats.as_flattened()),
    ];
    for width in [2, 3, 4, 8] {
        files.push(wav(&format(INTEGER, 2, 2 * width, 8 * width), &pcm(&SIGNAL, width)));
    }
    for (width, valid_bits) in [(2, 12), (3, 16), (3, 20), (4, 16), (4, 24)] {
        files.push(wav(&extensible(INTEGER, width, valid_bits), &pcm(&SIGNAL, width)));
    }
    files.push(wav(&format(INTEGER, 1, 3, 20), &pcm(&SIGNAL, 3)));
    assert_each_gives_the_signal(&files);
}

#[test]
fn twenty_four_bits_in_four_bytes_are_found_wherever_they_lie() {
    let high = SIGNAL.map(|sample| (i32::from(sample) << 16 | 0x100).to_le_bytes());
    let low = SIGNAL.map(|sample| (i32::from(sample) << 8 | 1).to_le_bytes());
    let floats = SIGNAL.map(|sample| (f32::from(sample) * 256.0).to_le_bytes());
    let files = [high, low, floats].map(|data| wav(&format(INTEGER, 1, 4, 24), data.as_flattened()));
    assert_each_gives_the_signal(&files);
}

#[test]
fn every_container_and_loose_header_gives_the_same_samples() {
    let plain = format(INTEGER, 1, 2, 16);
    let data = pcm(&SIGNAL, 2);
    let stating = |length: u32| [b"data", &length.to_le_bytes()[..], &data].concat();
    let format_chunk = chunk(b"fmt ", &plain);
    let long_lengths = chunk(b"ds64", [0, 8, 4].map(u64::to_le_bytes).as_flattened());
    let mut rf64 = riff(&[long_lengths, format_chunk.clone(), stating(u32::MAX), chunk(b"LIST", b"INFO")]);
    rf64[..8].copy_from_slice(b"RF64\xff\xff\xff\xff");
    let big_endian =
        b"RIFX\0\0\0\x2cWAVEfmt \0\0\0\x10\0\x01\0\x01\0\0\x1f\x40\0\0\x3e\x80\0\x02\0\x10data\0\0\0\x08";
    let mut files = vec![
        rf64,
        wave64(&[(b"fmt ", &plain), (b"junk", b"odd"), (b"data", &data)]),
        [big_endian, SIGNAL.map(i16::to_be_bytes).as_flattened()].concat(),
        [ID3_TAG, &wav(&plain, &data)].concat(),
        riff(&[chunk(b"data", &data), format_chunk.clone()]),
        riff(&[chunk(b"LIST", b"odd"), format_chunk.clone(), chunk(b"data", &data)]),
        riff(&[b"LIST\x03\0\0\0odd".into(), format_chunk.clone(), chunk(b"data", &data)]),
        wav(&[&plain[..], &[2, 0, 0, 0]].concat(), &data),
        wav(&plain, &[&data[..], &[7]].concat()),
        wav(&format(INTEGER, 1, 0, 16), &data),
    ];
    for length in [0, 52, 0x7fff_ffff, u32::MAX] {
        files.push(riff(&[format_chunk.clone(), stating(length)]));
    }
    assert_each_gives_the_signal(&files);
    let empty = riff(&[format_chunk, chunk(b"data", b""), chunk(b"LIST", b"INFO")]);
    assert_eq!(samples_of("wav", &[empty]), [[0; 0]]);
}

/// The samples are what `ffmpeg -i FILE -f s16le -` gives.
#[test]
fn compressed_wav_gives_the_samples_that_ffmpeg_does() {
    let ima = [0x10, 0x27, 20, 0, 0x71, 0x3f, 0x08, 0xc4];
    let microsoft = [1, 100, 0, 0xe8, 0x03, 0x84, 0x03, 0x17, 0xf2];
    let files = [
        wav(&format(6, 1, 1, 8), &[0xd5, 0x2a, 0xaa, 0x45]),
        wav(&format(7, 1, 1, 8), &[0xff, 0x00, 0x80, 0x45]),
        // The second block is cut short after its header.
        wav(&format(0x11, 1, 8, 4), &[&ima[..], &ima[..4]].concat()),
        wav(&format(2, 1, 9, 4), &microsoft),
    ];
    let expected: [&[i16]; 4] = [
        &[8, -32256, 32256, -264],
        &[0, -32124, 32124, -1564],
        &[10000, 10018, 10102, 9921, 10103, 10080, 10101, 10277, 10064, 10000],
        &[900, 1000, 1200, 2023, 2633, 3625],
    ];
    assert_eq!(samples_of("wav", &files), expected);
}

#[test]
fn what_is_mixed_or_missing_is_a_warning_and_an_unread_encoding_is_named() {
    let sandbox = Sandbox::default();
    sandbox.write("quad.wav", wav(&format(INTEGER, 4, 8, 16), &pcm(&SIGNAL, 2)));
    sandbox.write("cut.wav", &wav(&format(INTEGER, 1, 2, 16), &[0; 9000])[..1044]);
    let warnings =
        ["quad.wav: warning: its 4 channels were mixed", "cut.wav: warning: the file is cut short"];
    sandbox.run("voxbake build -o a.vxpack").fails(0, &warnings);
    let pack = sandbox.pack("a.vxpack");
    assert_eq!(pack.sound("quad").unwrap().samples, [-8192]);
    assert_eq!(pack.sound("cut").unwrap().frames(), 500);
    sandbox.write("phone.wav", wav(&format(0x31, 1, 65, 0), &[0; 65]));
    sandbox
        .run("voxbake build")
        .fails(1, &["phone.wav: error: this WAV file holds GSM 6.10", "export it as"]);
}

#[test]
fn a_loop_is_kept_in_the_pack_and_in_an_exported_wav() {
    let sandbox = Sandbox::default();
    let start = [chunk(b"fmt ", &format(INTEGER, 2, 4, 16)), chunk(b"data", &[1; 400])];
    for (name, first, last) in [("inside", 10, 49), ("past", 10, 100), ("backwards", 50, 10), ("zeros", 0, 0)]
    {
        sandbox.write(&format!("{name}.wav"), riff(&[start.concat(), sampler(first, last)]));
    }
    sandbox.write("none.wav", riff(&start));
    let pack = sandbox.bake();
    let loop_of = |name| pack.sound(name).unwrap().loop_points;
    assert_eq!(loop_of("inside"), Some(LoopPoints { start: 10, end: 50 }));
    assert_eq!(loop_of("past"), Some(LoopPoints { start: 10, end: 100 }));
    assert_eq!(["backwards", "zeros", "none"].map(loop_of), [None; 3]);

    let export = |name| pipeline::export::export_sound(&pack, name).unwrap();
    assert_eq!(export("none"), riff(&start));
    sandbox.write("again.wav", export("inside"));
    let rebaked = sandbox.bake();
    let [again, inside] = ["again", "inside"].map(|name| rebaked.sound(name).unwrap().encode());
    assert_eq!(again.bytes(), inside.bytes());
}

#[test]
fn a_wav_cut_short_anywhere_is_read_or_is_one_error() {
    let sandbox = Sandbox::default();
    let bytes = riff(&[chunk(b"fmt ", &format(0x11, 1, 8, 4)), chunk(b"data", &[3; 24]), sampler(1, 5)]);
    for length in 0..bytes.len() {
        sandbox.write(&format!("{length}.wav"), &bytes[..length]);
    }
    let ran = sandbox.run("voxbake check --json").fails(1, &["it has no `data` chunk"]);
    assert_eq!(ran.json()["errors"], 44, "the samples start there");
}

#[test]
fn ogg_plays_every_link_of_a_chain_and_skips_tags() {
    let second = restamped(TONE, 77, 22050);
    let last_tag = [&b"TAG"[..], &[b' '; 125]].concat();
    let files = [
        TONE.to_vec(),
        [ID3_TAG, TONE].concat(),
        [TONE, &last_tag].concat(),
        [TONE, &second].concat(),
        [TONE, TONE, TONE].concat(),
        [TONE, &restamped(TONE, 77, 11025)].concat(),
    ];
    let [tone, rest @ .., slower] = &samples_of("ogg", &files)[..] else { unreachable!() };
    assert_eq!(rest, [1, 1, 2, 3].map(|links| tone.repeat(links)));
    assert_eq!(slower.len(), 3 * tone.len());
    assert_eq!(hertz(&slower[tone.len() + 800..][..7000], 22050).round(), 220.0);
}

#[test]
fn a_flawed_ogg_gives_its_good_pages_and_a_warning() {
    let sandbox = Sandbox::default();
    sandbox.write("cut.ogg", [TONE, &ogg_pages(TONE)[0][..40]].concat());
    let mut damaged = [TONE, TONE].concat();
    *damaged.last_mut().unwrap() ^= 1;
    sandbox.write("damaged.ogg", damaged);
    let warnings = ["cut.ogg: warning: the file is cut short", "damaged.ogg: warning: the file is damaged"];
    sandbox.run("voxbake build -o a.vxpack").fails(0, &warnings);
    let pack = sandbox.pack("a.vxpack");
    assert_eq!(["cut", "damaged"].map(|name| pack.sound(name).unwrap().frames()), [4410; 2]);
}

#[test]
fn ogg_vorbis_of_nine_channels_is_mixed_into_one() {
    let sandbox = Sandbox::default();
    // Made by `ffmpeg -f lavfi -i "aevalsrc=S|S|S|S|S|S|S|S|S:s=8000:d=0.2" -c:a libvorbis -q:a 0 nine.ogg`,
    // where each S is `sin(880*PI*t)/2`.
    sandbox.write("nine.ogg", include_bytes!("nine.ogg"));
    sandbox.run("voxbake build -o a.vxpack").fails(0, &["its 9 channels were mixed into one"]);
    let pack = sandbox.pack("a.vxpack");
    let sound = pack.sound("nine").unwrap();
    assert_eq!((sound.channels, sound.frames()), (1, 1600));
    assert_eq!(hertz(&sound.samples[200..1400], sound.rate).round(), 440.0);
}

#[test]
fn ogg_vorbis_keeps_its_length_pitch_and_loudness() {
    let sandbox = Sandbox::default();
    sandbox.write("tone.ogg", TONE);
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
    sandbox.write("cut.ogg", &TONE[..200]);
    let causes = [
        "tune.json:2:2: error: `H2` is not a note",
        "song.wav: error: not a WAV",
        "cut.ogg: error: cannot read",
    ];
    sandbox.run("voxbake build").fails(1, &causes);
}
