//! The sigmoid and the loss, two examples at a time.

use std::f64::consts::LOG2_E;
use std::hint::black_box;

use bytemuck::cast;
use wide::{f64x2, u64x2};

/// A browser rebuilds a vector constant at every use, but reads one from memory in a single step.
struct Constants {
    /// e^−600 is as good as zero, and keeps clear of the slow subnormal numbers.
    limits: [f64x2; 2],
    log2_e: f64x2,
    /// Adding 1.5 · 2⁵² rounds to a whole number and leaves it in the low bits, here with the
    /// exponent's bias already on it.
    rounder: f64x2,
    /// In two parts, so that a whole number times the first is exact.
    ln_2: [f64x2; 2],
    /// The even and odd terms of e^r's [6/6] Padé approximant, good to 10⁻¹⁸ for |r| ≤ ln 2 / 2.
    even: [f64x2; 4],
    odd: [f64x2; 3],
}

const fn both(value: f64) -> f64x2 {
    f64x2::from_array([value; 2])
}

static CONSTANTS: Constants = Constants {
    limits: [both(-600.0), both(600.0)],
    log2_e: both(LOG2_E),
    rounder: both(6_755_399_441_055_744.0 + 1023.0),
    ln_2: [both(0.693_147_180_369_123_8), both(1.908_214_929_270_587_7e-10)],
    even: [both(1.0), both(5.0 / 44.0), both(1.0 / 792.0), both(1.0 / 665_280.0)],
    odd: [both(0.5), both(1.0 / 66.0), both(1.0 / 15_840.0)],
};

/// e^−z as a numerator and a denominator, so that the sigmoid needs only one division in all.
#[inline(always)]
fn exp_of_minus(z: f64x2, constants: &Constants) -> (f64x2, f64x2) {
    let Constants { limits, log2_e, rounder, ln_2, even, odd } = constants;
    let z = z.fast_max(limits[0]).fast_min(limits[1]);
    // −z = k ln 2 + r, so e^−z = 2ᵏ eʳ.
    let rounded = *rounder - z * *log2_e;
    let minus_k = *rounder - rounded;
    let r = (minus_k * ln_2[0] - z) + minus_k * ln_2[1];
    let power: f64x2 = cast(cast::<_, u64x2>(rounded) << 52);
    let square = r * r;
    let even = even[0] + square * (even[1] + square * (even[2] + square * even[3]));
    let odd = r * (odd[0] + square * (odd[1] + square * odd[2]));
    (power * (even + odd), even - odd)
}

/// Replaces each z with σ(z) − y.
#[inline(never)]
pub fn residuals(z: &mut [f64], y: &[f64]) {
    let constants = black_box(&CONSTANTS);
    let residual = |z: [f64; 2], y: [f64; 2]| {
        let (above, below) = exp_of_minus(z.into(), constants);
        (below / (below + above) - f64x2::from(y)).to_array()
    };
    let ((z_pairs, z_rest), (y_pairs, y_rest)) = (z.as_chunks_mut(), y.as_chunks());
    z_pairs.iter_mut().zip(y_pairs).for_each(|(z, y)| *z = residual(*z, *y));
    z_rest.iter_mut().zip(y_rest).for_each(|(z, y)| *z = residual([*z; 2], [*y; 2])[0]);
}

/// The mean of max(z, 0) − yz + ln(1 + e^−|z|). A sum of logarithms is the logarithm of a product,
/// so it takes one for hundreds of examples.
pub fn mean_loss(z: &[f64], y: &[f64]) -> f64 {
    /// Each factor is at most 2, so a product of this many cannot overflow.
    const FACTORS: usize = 512;
    let constants = black_box(&CONSTANTS);
    let mut total = 0.0;
    for (z, y) in z.chunks(FACTORS).zip(y.chunks(FACTORS)) {
        let (mut sum, mut product) = (f64x2::ZERO, f64x2::ONE);
        let mut add = |z: f64x2, y: f64x2| {
            let (above, below) = exp_of_minus(z.abs(), constants);
            sum += z.fast_max(f64x2::ZERO) - y * z;
            product *= (below + above) / below;
        };
        let ((z_pairs, z_rest), (y_pairs, y_rest)) = (z.as_chunks::<2>(), y.as_chunks::<2>());
        z_pairs.iter().zip(y_pairs).for_each(|(&z, &y)| add(z.into(), y.into()));
        // An odd one out is paired with an example that is sure and right, whose loss is 0.
        z_rest.iter().zip(y_rest).for_each(|(&z, &y)| add([z, -1e3].into(), [y, 0.0].into()));
        total += sum.reduce_add() + product.to_array().iter().product::<f64>().ln();
    }
    total / z.len() as f64
}
