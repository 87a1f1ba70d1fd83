//! `luau-common` takes its clock from `minstant`, which calibrates the processor's counter before `main` in
//! every program that links it. No run of voxbake should wait for a clock that only Luau's tracing reads.

pub use web_time::Instant;
