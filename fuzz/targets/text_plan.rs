//! Text plans and mixed pastes.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| whyplan_fuzz::check(bytes, &[]));
