//! Fuzzes the target that `FUZZ_TARGET` names, after putting its samples into the folder `FUZZ_CORPUS`.
#![no_main]

use std::sync::LazyLock;
use std::{env, fs};

use voxcade_fuzz::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    Target::named(&env::var("FUZZ_TARGET").unwrap_or_default()).unwrap_or_else(|| {
        for target in TARGETS {
            println!("{}", target.name);
        }
        std::process::exit(2)
    })
});

fn prepare() {
    // libFuzzer's hook aborts on every panic, also those of other people's decoders that the importers catch.
    // One that nothing catches aborts all the same.
    drop(std::panic::take_hook());
    // Handing a small build to other threads takes longer than doing it.
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().expect("no pool yet");
    for (index, sample) in TARGET.samples().iter().enumerate() {
        let folder = env::var("FUZZ_CORPUS").expect("FUZZ_CORPUS must name a folder");
        fs::write(format!("{folder}/sample-{index}"), sample).expect("the corpus must be writable");
    }
}

libfuzzer_sys::fuzz_target!(init: prepare(), |bytes: &[u8]| {
    (TARGET.run)(bytes);
});
