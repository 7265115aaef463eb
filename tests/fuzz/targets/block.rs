#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| grundydb_fuzz::block(bytes));
