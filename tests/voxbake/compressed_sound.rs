//! MP3 and FLAC files, and music that stays compressed in a pack.

use serde_json::json;
use voxcade_codec::Playback;
use voxcade_harness::{Sandbox, repository};
use voxcade_pack::{CompressedSound, Error, Kind, LoopPoints, Pack, PackWriter, SoundFormat};

use crate::project::{PACK, Project, definition, names, project};
use crate::sound::hertz;
use crate::sound_file::{INTEGER, format, pcm, restamped, wav};

/// Made by `ffmpeg -f lavfi -i "aevalsrc=sin(880*PI*t)/2|sin(1320*PI*t)/4:s=22050:d=0.5" -b:a 32k tone.mp3`.
const TONE: &[u8] = include_bytes!("tone.mp3");
/// Made by `ffmpeg -f lavfi -i "aevalsrc=mod(n\,1000)/32768:s=8000:d=0.5" -sample_fmt s16
/// -metadata_header_padding 0 -metadata loopstart=100 -metadata loopend=350 ramp.flac`.
const RAMP: &[u8] = include_bytes!("ramp.flac");
/// Made by `ffmpeg -f lavfi -i "aevalsrc=sin(PI*t*(200+40*t))/2:s=8000:d=12" -c:a libvorbis -q:a -1
/// -metadata LOOPSTART=12345 -metadata LOOPLENGTH=80000 music.ogg`.
const MUSIC: &[u8] = include_bytes!("music.ogg");

fn with_files(files: &[(&str, &[u8])]) -> Sandbox {
    let sandbox = Sandbox::default();
    files.iter().for_each(|(name, bytes)| sandbox.write(name, bytes));
    sandbox
}

fn click() -> Vec<u8> {
    wav(&format(INTEGER, 1, 2, 16), &pcm(&[7], 2))
}

#[test]
fn an_mp3_has_the_length_that_was_encoded_and_the_samples_that_ffmpeg_gives() {
    let pack = with_files(&[("tone.MP3", TONE)]).bake();
    let sound = pack.sound("tone").unwrap();
    assert_eq!((sound.rate, sound.channels, sound.frames()), (22050, 2, 11025));
    let pitch = |channel: usize| {
        let samples: Vec<i16> = sound.samples[2000 + channel..20000].iter().step_by(2).copied().collect();
        hertz(&samples, sound.rate).round()
    };
    assert_eq!([0, 1].map(pitch), [440.0, 660.0]);
    let of_ffmpeg = [-4379, -3227, -2476, -1848, -535, -403, 1415, 1056];
    for (sample, expected) in sound.samples[2000..].iter().zip(of_ffmpeg) {
        assert!(sample.abs_diff(expected) <= 1, "{sample} is not {expected}");
    }
}

#[test]
fn an_mp3_is_read_whatever_surrounds_it_and_whatever_it_is_called() {
    let last_tag = [&b"TAG"[..], &[b' '; 125]].concat();
    let bare = voxcade_codec::after_id3(TONE);
    let pack = with_files(&[
        ("plain.mp3", TONE),
        ("tagged.mp3", &[TONE, &last_tag].concat()),
        ("padded.mp3", &[&[0; 500], bare].concat()),
        ("renamed.wav", TONE),
        ("twice.mp3", &[bare, bare].concat()),
        ("click.mp3", &click()),
    ])
    .bake();
    let samples = |name| pack.sound(name).unwrap().samples;
    for name in ["tagged", "padded", "renamed"] {
        assert_eq!(samples(name), samples("plain"), "{name}");
    }
    assert!(samples("twice").len() >= 2 * samples("plain").len());
    assert_eq!(samples("click"), [7]);
}

#[test]
fn a_flac_gives_its_exact_samples_and_the_loop_of_its_comments() {
    let pack = with_files(&[("ramp.flac", RAMP)]).bake();
    let sound = pack.sound("ramp").unwrap();
    assert_eq!(sound.samples, Vec::from_iter((0..1000).cycle().take(4000)));
    assert_eq!(sound.loop_points, Some(LoopPoints { start: 100, end: 350 }));
}

#[test]
fn music_stays_compressed_and_still_gives_the_same_samples() {
    let sandbox = with_files(&[("music.ogg", MUSIC), ("tone.mp3", TONE), ("ramp.flac", RAMP)]);
    let names = ["music", "tone", "ramp"];
    let formats = |pack: &Pack| names.map(|name| Some(pack.compressed_sound(name).unwrap()?.format));
    let by_default = sandbox.bake();
    assert_eq!(formats(&by_default), [Some(SoundFormat::Ogg), None, None]);
    assert!(by_default.bytes(Kind::Sound, "music").unwrap().len() < MUSIC.len() + 100);
    let reply = sandbox.run(&format!("voxbake inspect {PACK} --json")).ok().json();
    assert_eq!(
        [&reply["entries"][0]["compressed"], &reply["entries"][0]["seconds"]],
        [&json!("ogg"), &json!(12.0)]
    );

    sandbox.manifest(r#"{"rules": [{"match": "*", "stream": true}]}"#);
    let streamed = sandbox.bake();
    assert_eq!(formats(&streamed), [SoundFormat::Ogg, SoundFormat::Mp3, SoundFormat::Flac].map(Some));
    sandbox.manifest(r#"{"rules": [{"match": "*", "stream": false}]}"#);
    let decoded = sandbox.bake();
    assert_eq!(formats(&decoded), [None; 3]);
    for name in names {
        let [streamed, decoded] = [&streamed, &decoded].map(|pack| pack.sound(name).unwrap().encode());
        assert!(streamed.bytes() == decoded.bytes(), "{name}");
    }
    assert_eq!(streamed.sound("music").unwrap().loop_points, Some(LoopPoints { start: 12345, end: 92345 }));
}

#[test]
fn a_chain_is_stored_as_samples() {
    let pack = with_files(&[("chain.ogg", &[MUSIC, &restamped(MUSIC, 77, 8000)].concat())]).bake();
    assert!(pack.compressed_sound("chain").unwrap().is_none());
    assert_eq!(pack.sound("chain").unwrap().frames(), 2 * 96000);
}

#[test]
fn export_gives_the_file_back_or_decodes_it() {
    let sandbox = with_files(&[("src/music.ogg", MUSIC), ("src/tone.mp3", TONE)]);
    sandbox.run("voxbake build src").ok();
    let export = |arguments: &str| sandbox.run(&format!("voxbake export {PACK} {arguments}"));
    export("--asset music -o back.ogg").ok();
    export("--format ogg -o all").ok();
    assert!(sandbox.read("back.ogg") == MUSIC && sandbox.read("all/music.ogg") == MUSIC);
    assert_eq!(sandbox.files("all").len(), 1);
    export("--asset music -o back.mp3").fails(1, &["`music` as .mp3; export it to a .ogg"]);
    export("--asset tone -o back.mp3").fails(1, &["`tone` as .mp3; export it to a .wav"]);
    export("-o back.flac").fails(1, &["0 .flac sounds"]);

    export("--asset music -o src/again.wav").ok();
    sandbox.run("voxbake build src").ok();
    let pack = sandbox.pack(PACK);
    let [music, again] = ["music", "again"].map(|name| pack.sound(name).unwrap().encode());
    assert!(music.bytes() == again.bytes());
}

#[test]
fn playback_gives_the_intro_once_and_then_the_loop_with_no_sample_lost() {
    let pack = with_files(&[("music.ogg", MUSIC), ("tone.mp3", TONE)]).bake();
    let cases = [("music", MUSIC, 0..96000), ("music", MUSIC, 12345..92345), ("music", MUSIC, 90001..90500)];
    for (name, file, frames) in cases.into_iter().chain([("tone", TONE, 777..11025)]) {
        let sound = pack.sound(name).unwrap();
        let [start, end] = [frames.start, frames.end].map(|frame: u32| (frame * sound.channels) as usize);
        let expected = [&sound.samples[..start], &sound.samples[start..end].repeat(3)].concat();
        let heard =
            Playback::new(file, Some(frames.start), frames.end).unwrap().flatten().take(expected.len());
        assert!(heard.eq(expected), "{name} {frames:?}");
        let once = Playback::new(file, None, sound.frames() as u32).unwrap();
        assert!(once.flatten().eq(sound.samples.iter().copied()));
    }
}

#[test]
fn a_compressed_sound_that_is_not_what_its_entry_says_is_an_error() {
    for (file, channels, frames) in
        [(RAMP, 1, 4001), (RAMP, 2, 100), (RAMP, 1, u32::MAX), (&RAMP[..50], 1, 1)]
    {
        let mut writer = PackWriter::default();
        writer.add(
            Kind::Sound,
            "a",
            CompressedSound::new(SoundFormat::Flac, file, 8000, channels, frames).encode(),
        );
        let pack = Pack::from_vec(writer.finish().unwrap()).unwrap();
        assert!(matches!(pack.sound("a"), Err(Error::Damaged(_))), "{channels} {frames}");
    }
}

#[test]
fn an_mp3_or_a_flac_gives_way_to_every_other_sound() {
    let definitions = r#"{"sounds": {"pew": {"tones": [{"duration": 0.01}]}},
      "game": {"chainSound": "zap", "menuSounds": {"step": "pew", "back": "boom"}}}"#;
    let sandbox = project(&[("game.json", definitions)]);
    sandbox.write("sounds/zap.wav", click());
    for name in ["sounds/zap.mp3", "sounds/ZAP.flac", "masters/zap.mp3", "Pew.mp3", "old/pew.mp3", "boom.mp3"]
    {
        sandbox.write(name, TONE);
    }
    for manifest in ["{}", r#"{"rules": [{"match": "sounds/*.{wav,mp3}", "keep": true}]}"#] {
        sandbox.manifest(manifest);
        sandbox.run("voxbake build --deny-warnings").fails(0, &["5 files skipped"]);
        let pack = sandbox.pack(PACK);
        assert_eq!(names(&pack, Kind::Sound), ["boom", "pew", "sounds/zap"]);
        assert_eq!(pack.sound("sounds/zap").unwrap().samples, [7]);
        assert_eq!(pack.sound("pew").unwrap().rate, 32000);
        assert_eq!(definition(&pack, Kind::Game, "game")["chainSound"], "sounds/zap");
    }
}

#[test]
fn a_flawed_mp3_or_flac_troubles_only_a_build_that_refers_to_it() {
    let sandbox = with_files(&[
        ("cut.mp3", &TONE[..1500]),
        ("short.flac", &RAMP[..1000]),
        ("broken.flac", &RAMP[..20]),
        ("text.mp3", b"not found"),
    ]);
    assert_eq!(names(&sandbox.bake(), Kind::Sound), ["cut", "short"]);
    for (name, code, message) in [
        ("cut", 0, "cut.mp3: warning: the file is cut short or damaged: 0.3 seconds"),
        ("short", 0, "short.flac: warning: the file is cut short or damaged"),
        ("broken", 1, "broken.flac was skipped: cannot read this FLAC file"),
        ("text", 1, "text.mp3 was skipped: not a WAV or an Ogg Vorbis or an MP3 file"),
    ] {
        sandbox.write("game.json", json!({"game": {"chainSound": name}}).to_string());
        sandbox.run("voxbake build").fails(code, &[message]);
    }
}

#[test]
fn a_file_cut_short_or_changed_anywhere_is_read_or_is_an_error() {
    let sandbox = Sandbox::default();
    sandbox.manifest(r#"{"rules": [{"match": "*.{mp3,flac}", "keep": true}]}"#);
    for (extension, file) in [("mp3", &TONE[..900]), ("flac", &RAMP[..900])] {
        for at in (0..file.len()).step_by(13) {
            let mut changed = file.to_vec();
            changed[at] ^= 0xa5;
            sandbox.write(&format!("{extension}/changed{at}.{extension}"), changed);
            sandbox.write(&format!("{extension}/cut{at}.{extension}"), &file[..at]);
        }
    }
    let ran =
        sandbox.run("voxbake check").fails(1, &["cannot read this MP3 file", "cannot read this FLAC file"]);
    assert!(!ran.stderr.contains("panicked"));
}

#[test]
fn stored_compressed_sounds_keep_opening() {
    let pack = Pack::open(repository("tests/fixtures/media/media.vxpack")).unwrap();
    for (name, format, file, frames, loop_points) in [
        ("music", SoundFormat::Ogg, MUSIC, 96000, Some(LoopPoints { start: 12345, end: 92345 })),
        ("tone", SoundFormat::Mp3, TONE, 11025, None),
        ("ramp", SoundFormat::Flac, RAMP, 4000, Some(LoopPoints { start: 100, end: 350 })),
    ] {
        let sound = pack.compressed_sound(name).unwrap().unwrap();
        assert_eq!((sound.format, sound.frames, sound.loop_points), (format, frames, loop_points));
        assert!(sound.file == file);
        assert_eq!(pack.sound(name).unwrap().frames(), frames as usize);
    }
}

#[test]
fn stray_files_of_the_new_formats_fail_no_folder_that_used_to_bake() {
    let sandbox = with_files(&[("click.wav", &click()), ("masters/long.flac", RAMP)]);
    sandbox.manifest(r#"{"packs": [{"budget": {"bytes": 1000}}]}"#);
    #[cfg(unix)]
    for name in ["gone.mp3", "gone.ttf"] {
        std::os::unix::fs::symlink("nowhere", sandbox.path(name)).unwrap();
    }
    assert_eq!(names(&sandbox.bake(), Kind::Sound), ["click"]);
}
