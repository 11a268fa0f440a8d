//! A safe Rust function over lowp's C interface.
//!
//!   rustc --edition 2021 from_rust.rs $(pkg-config --libs-only-L lowp) && ./from_rust

use std::ffi::CStr;
use std::os::raw::c_char;

#[repr(C)]
#[derive(Clone, Copy)]
struct Float8E4m3fn(u8);

#[link(name = "lowp")]
extern "C" {
    fn lowp_float_to_float8_e4m3fn(
        src: *const f32,
        dst: *mut Float8E4m3fn,
        count: usize,
        saturate: bool,
    ) -> i32;
    fn lowp_last_error() -> *const c_char;
}

fn encode(values: &[f32]) -> Result<Vec<Float8E4m3fn>, String> {
    let mut codes = vec![Float8E4m3fn(0); values.len()];
    // SAFETY: both arrays hold `values.len()` elements, and lowp keeps neither pointer.
    let status = unsafe {
        lowp_float_to_float8_e4m3fn(values.as_ptr(), codes.as_mut_ptr(), values.len(), true)
    };
    if status == 0 {
        return Ok(codes);
    }
    // SAFETY: the text is never null, and lasts until this thread's next failure.
    let cause = unsafe { CStr::from_ptr(lowp_last_error()) };
    Err(cause.to_string_lossy().into_owned())
}

fn main() -> Result<(), String> {
    let values = [1.0, 0.3, 1000.0];
    for (value, code) in values.iter().zip(encode(&values)?) {
        println!("{} -> {:#04x}", value, code.0);
    }
    Ok(())
}
