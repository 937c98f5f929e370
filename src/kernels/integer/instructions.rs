//! The ways to compute an integer product, and which of them this processor has.

use bytemuck::cast;
use wide::{i16x8, i32x4};

use super::tile::{Product, Vector};

/// What a word of inputs and a word of weights hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    /// Two `i16`.
    Pair = 2,
    /// Four `i8` inputs, or four weights from 0 to 127.
    #[cfg_attr(not(any(target_arch = "wasm32", target_arch = "x86_64")), expect(dead_code))]
    Quad = 4,
}

#[derive(Clone, Copy, Debug)]
pub struct Instructions {
    pub word: Word,
    /// Outputs in a panel.
    pub panel: usize,
    pub compute: unsafe fn(&Product),
}

impl Instructions {
    const PORTABLE: Self = Self { word: Word::Pair, panel: 8, compute: portable };

    #[cfg(target_arch = "wasm32")]
    const RELAXED_SIMD: Self =
        Self { word: Word::Quad, panel: 12, compute: crate::wasm::relaxed_simd::compute };

    /// Those that this processor has, the fastest first. The last multiplies pairs.
    pub fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let special = super::x86::available();
        #[cfg(target_arch = "wasm32")]
        let special = crate::wasm::relaxed_simd::is_available().then_some(Self::RELAXED_SIMD);
        #[cfg(not(any(target_arch = "wasm32", target_arch = "x86_64")))]
        let special = None;
        special.into_iter().chain([Self::PORTABLE])
    }
}

unsafe fn portable(product: &Product) {
    unsafe { product.compute::<i32x4, 4, 2>() }
}

impl Vector for i32x4 {
    const LANES: usize = 4;

    #[inline(always)]
    unsafe fn splat(word: i32) -> Self {
        i32x4::splat(word)
    }

    #[inline(always)]
    unsafe fn add_dot(self, inputs: Self, weights: Self) -> Self {
        self + cast::<_, i16x8>(inputs).dot(cast(weights))
    }
}
