//! Prism's JSON, beside a plan of the VM.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| whyplan_fuzz::check(bytes, &[whyplan_fuzz::PLAN]));
