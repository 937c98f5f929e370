//! The integer product in AVX2 and in AVX-512.

use std::arch::x86_64::*;

use super::instructions::{Instructions, Word};
use super::tile::{Product, Vector};

/// Those that this processor has, the fastest first.
pub fn available() -> impl IntoIterator<Item = Instructions> {
    let with = |word, panel, compute| Instructions { word, panel, compute };
    let avx512 = is_x86_feature_detected!("avx512vnni").then_some([
        with(Word::Quad, 32, avx512::<true> as unsafe fn(&Product)),
        with(Word::Pair, 32, avx512::<false>),
    ]);
    let avx2 = is_x86_feature_detected!("avx2")
        .then_some([with(Word::Quad, 16, avx2::<true>), with(Word::Pair, 16, avx2::<false>)]);
    avx512.into_iter().chain(avx2).flatten()
}

#[target_feature(enable = "avx512vnni")]
unsafe fn avx512<const QUADS: bool>(product: &Product) {
    unsafe { product.compute::<Avx512<QUADS>, 8, 2>() }
}

#[target_feature(enable = "avx2")]
unsafe fn avx2<const QUADS: bool>(product: &Product) {
    unsafe { product.compute::<Avx2<QUADS>, 4, 2>() }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Avx512<const QUADS: bool>(__m512i);

impl<const QUADS: bool> Vector for Avx512<QUADS> {
    const LANES: usize = 16;

    #[inline(always)]
    unsafe fn splat(word: i32) -> Self {
        unsafe { Self(_mm512_set1_epi32(word)) }
    }

    #[inline(always)]
    unsafe fn prefetch(address: *const i32) {
        unsafe { _mm_prefetch::<_MM_HINT_T1>(address.cast()) }
    }

    #[inline(always)]
    unsafe fn add_dot(self, inputs: Self, weights: Self) -> Self {
        unsafe {
            Self(if QUADS {
                _mm512_dpbusd_epi32(self.0, weights.0, inputs.0)
            } else {
                _mm512_dpwssd_epi32(self.0, weights.0, inputs.0)
            })
        }
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Avx2<const QUADS: bool>(__m256i);

impl<const QUADS: bool> Vector for Avx2<QUADS> {
    const LANES: usize = 8;

    #[inline(always)]
    unsafe fn splat(word: i32) -> Self {
        unsafe { Self(_mm256_set1_epi32(word)) }
    }

    #[inline(always)]
    unsafe fn add_dot(self, inputs: Self, weights: Self) -> Self {
        unsafe {
            let dot = if QUADS {
                // Two products of a byte and a 7-bit weight fit 16 bits, so nothing saturates.
                _mm256_madd_epi16(_mm256_maddubs_epi16(weights.0, inputs.0), _mm256_set1_epi16(1))
            } else {
                _mm256_madd_epi16(weights.0, inputs.0)
            };
            Self(_mm256_add_epi32(self.0, dot))
        }
    }
}
