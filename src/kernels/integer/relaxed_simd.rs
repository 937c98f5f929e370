//! The 8-bit product in relaxed SIMD, as a wasm module of its own.
//!
//! A browser that lacks relaxed SIMD refuses any module that holds it. So `build.rs` compiles this
//! file by itself, and `src/wasm/relaxed_simd.rs` starts it on the main module's memory where it
//! can. It must have no data and no stack, since it owns none of that memory.

#![no_std]

mod tile;

use core::arch::wasm32::{i32x4_relaxed_dot_i8x16_i7x16_add, i32x4_splat, v128};

impl tile::Vector for v128 {
    const LANES: usize = 4;

    #[inline(always)]
    unsafe fn splat(word: i32) -> Self {
        i32x4_splat(word)
    }

    /// With weights from 0 to 127, the standard allows only one result.
    #[inline(always)]
    unsafe fn add_dot(self, inputs: Self, weights: Self) -> Self {
        i32x4_relaxed_dot_i8x16_i7x16_add(inputs, weights, self)
    }
}

/// A panel is 12 outputs, as `Instructions::RELAXED_SIMD` says.
#[unsafe(no_mangle)]
unsafe extern "C" fn compute(product: &tile::Product) {
    unsafe { product.compute::<v128, 3, 3>() }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}
