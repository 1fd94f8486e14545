//! Counts the Collatz steps from 27 down to 1. It needs no crate:
//!
//!     rustc -O --crate-type cdylib collatz.rs

/// Hides a value from the optimiser. From Rust 1.66 on, use `std::hint::black_box`.
fn hidden(value: u64) -> u64 {
    unsafe { std::ptr::read_volatile(&value) }
}

fn steps_from(mut n: u64) -> u64 {
    let mut steps = 0;
    while n != 1 {
        n = if n & 1 == 0 { n / 2 } else { 3 * n + 1 };
        steps += 1;
    }
    steps
}

#[no_mangle]
pub extern "C" fn bench_collatz(iterations: u64) {
    for _ in 0..iterations {
        assert_eq!(steps_from(hidden(27)), 111);
    }
}
