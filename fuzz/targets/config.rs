//! Configuration and lock files, beside a plan that wants a fix.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| whyplan_fuzz::check(bytes, &[whyplan_fuzz::PLAN]));
