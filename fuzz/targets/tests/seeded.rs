//! Every fuzz target on seeded input. `FUZZ_SEED` chooses other input.
#![allow(clippy::unwrap_used)]

use voxcade_fuzz::{Input, TARGETS, Target};

/// Longer samples are cut by the tests of their own crates, or have a short one beside them.
const LONGEST_CUT: usize = 6000;

struct Random(u64);

impl Random {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % count
    }

    fn damage(&mut self, bytes: &mut Vec<u8>) {
        let at = self.below(bytes.len());
        let from = self.below(bytes.len());
        match self.below(8) {
            0 => drop(bytes.remove(at)),
            1 => bytes.insert(at, bytes[from]),
            2 => {
                let end = bytes.len().min(at + 4);
                bytes[at..end].fill(255);
            }
            3 | 4 => bytes[at] = bytes[from],
            _ => bytes[at] ^= 1 << self.below(8),
        }
    }
}

/// Runs a target, and keeps an input that makes it panic for `scripts/fuzz` to run again.
fn accepts(target: &Target, input: &[u8]) -> bool {
    std::panic::catch_unwind(|| (target.run)(input)).unwrap_or_else(|_| {
        let file = format!("{}/{}-crash", env!("CARGO_TARGET_TMPDIR"), target.name);
        std::fs::write(&file, input).unwrap();
        panic!("to see it again, run: scripts/fuzz {} {file}", target.name)
    })
}

#[test]
fn damaged_input_is_refused_or_used_and_never_panics() {
    for target in TARGETS {
        let mut random = Random(std::env::var("FUZZ_SEED").map_or(1, |seed| seed.parse().unwrap()));
        let samples = target.samples();
        assert!(samples.iter().all(|sample| accepts(target, sample)), "{}", target.name);
        let mut accepted = 0;
        let mut refused = 0;
        for sample in samples.iter().cycle().take(60) {
            let mut input = sample.clone();
            match target.input {
                Input::File(_) => {
                    for _ in 0..=random.below(3) {
                        random.damage(&mut input);
                    }
                }
                Input::Edits => input.resize_with(4 + random.below(40), || random.below(256) as u8),
            }
            if accepts(target, &input) {
                accepted += 1;
            } else {
                refused += 1;
            }
        }
        // If none were accepted, the code behind the checks would go untried.
        assert!(accepted > 0 && refused > 0, "{}: {accepted} accepted, {refused} refused", target.name);
    }
}

#[test]
fn every_truncated_prefix_of_a_binary_file_is_refused() {
    // Saves and replays may be cut, which the simulation's tests try at every byte.
    for target in ["vox", "pack", "media", "recovery"].into_iter().filter_map(Target::named) {
        for sample in target.samples().into_iter().filter(|sample| sample.len() <= LONGEST_CUT) {
            let spare = match &sample[..4] {
                // Its pixels are whole before its last checksums and its end chunk.
                b"\x89PNG" => 20,
                // One that ends within its samples gives those that are there, as other players do.
                b"RIFF" => 4,
                // So do these, from their first frame on. The tests of voxbake cut them.
                b"fLaC" | [b'I', b'D', b'3', _] => continue,
                _ => 0,
            };
            let accepted = (0..sample.len() - spare).find(|&length| accepts(target, &sample[..length]));
            assert_eq!(accepted, None, "{}, of {} bytes", target.name, sample.len());
        }
    }
}
