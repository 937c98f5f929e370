//! The real check: lays one thumbnail on another, evens out the light, and measures what is left.

use wide::f32x4;

use super::align::{Warp, is_in_middle, sample};
use crate::photo::Fingerprint;
use crate::photo::fingerprint::{CHROMA_SIDE, SIDE};

/// The correlation of detail from which two photos show one view. Different hands that make one
/// sign on one backdrop stay below 0.8, and turned copies are mostly above 0.9.
const SAME_DETAIL: f32 = 0.82;
const LEAST_OVERLAP: f32 = 0.25;
/// A change of colour shows about this much more than the same number of grey levels.
const CHROMA_WEIGHT: f32 = 1.5;
/// Brighter pixels may have been clipped.
const BURNT_OUT: f32 = 250.0;

/// What is left between two photos of one view.
#[derive(Debug, Clone, Copy, Default)]
pub struct Comparison {
    /// In thumbnail pixels, how far the view moved.
    pub travel: f32,
    /// How much brighter the brighter one is, as a share.
    pub relit: f32,
    /// The share of pixels with no edge or texture.
    pub blank: f32,
    /// In grey levels, the largest local difference that blur does not explain.
    pub difference: f32,
    /// The largest that a move of one pixel does not explain.
    pub change: f32,
}

/// `None` unless the warp shows them to be one view.
pub fn compare(first: &Fingerprint, second: &Fingerprint, warp: Warp) -> Option<Comparison> {
    let mut luma = Overlay::<SIDE>::new(&first.luma, &second.luma, warp);
    if luma.area < (SIDE * SIDE) as f32 * LEAST_OVERLAP {
        return None;
    }
    let [own, other] = luma.planes.each_ref().map(|plane| luma.mean(|at| four(plane, at)) + 1.0);
    let (relit, darker) = (own.max(other) / own.min(other) - 1.0, usize::from(other < own));
    let gain = luma.gain(darker);
    luma.relight(darker, gain);
    if luma.detail_correlation() < SAME_DETAIL {
        return None;
    }
    let blank = luma.mean(|at| below(steepness(luma.slope(0, at)), 3.0));
    let [mut difference, mut change] = luma.differences();
    for (own, other) in first.chroma.iter().zip(&second.chroma) {
        let mut chroma = Overlay::<CHROMA_SIDE>::new(own, other, warp);
        chroma.relight(darker, gain);
        let [strict, loose] = chroma.differences().map(|levels| levels * CHROMA_WEIGHT);
        (difference, change) = (difference.max(strict), change.max(loose));
    }
    Some(Comparison { travel: warp.travel(), relit, blank, difference, change })
}

/// Whether they differ by rounding alone. Blank frames have no detail to compare otherwise.
pub fn are_identical(first: &Fingerprint, second: &Fingerprint) -> bool {
    are_within(first, second, 1)
}

/// Whether no pixel differs by more than `levels`, with no allowance for a move or for the light.
pub fn are_within(first: &Fingerprint, second: &Fingerprint, levels: u8) -> bool {
    let agree =
        |own: &[u8], other: &[u8]| own.iter().zip(other).all(|(a, &b)| a.abs_diff(b) <= levels);
    agree(&first.luma, &second.luma)
        && agree(first.chroma.as_flattened(), second.chroma.as_flattened())
}

/// One channel of both photos, on the first one's N×N pixels.
struct Overlay<const N: usize> {
    planes: [Vec<f32>; 2],
    /// 1 where both photos have a pixel and its neighbours, else 0.
    weights: Vec<f32>,
    area: f32,
}

impl<const N: usize> Overlay<N> {
    /// With room to read four values from any pixel.
    const LENGTH: usize = N * N + 4;

    fn new(first: &[u8], second: &[u8], warp: Warp) -> Self {
        let (half, pixel) = ((N - 1) as f32 / 2.0, (SIDE / N) as f32);
        let is_oblique = warp.is_oblique();
        let counts = |place: [f32; 2]| match is_oblique {
            true => is_in_middle(place),
            false => place.iter().all(|part| part.abs() < (half - 0.6) * pixel),
        };
        let [mut own, mut warped, mut weights] = [(); 3].map(|()| vec![0.0; Self::LENGTH]);
        let mut area = 0;
        for y in 0..N {
            for x in 0..N {
                let here = [x, y].map(|part| (part as f32 - half) * pixel);
                let (there, at) = (warp.apply(here), y * N + x);
                let is_shared = counts(here) && counts(there);
                own[at] = first[at].into();
                warped[at] = sample::<N>(second, there.map(|part| part / pixel));
                weights[at] = is_shared.into();
                area += usize::from(is_shared);
            }
        }
        Self { planes: [own, warped], weights, area: area.max(1) as f32 }
    }

    /// Where each run of four pixels starts, for all but the outermost rows.
    fn runs() -> impl Iterator<Item = usize> {
        (0..N * (N - 2) / 4).map(|run| N + 1 + 4 * run)
    }

    fn mean(&self, value: impl Fn(usize) -> f32x4) -> f32 {
        let sums =
            Self::runs().fold(f32x4::ZERO, |sum, at| sum + four(&self.weights, at) * value(at));
        // In a fixed order, which `reduce_add` does not promise.
        sums.to_array().iter().sum::<f32>() / self.area
    }

    fn unburnt_mean(&self, darker: usize, value: impl Fn(usize) -> f32x4) -> f32 {
        let unburnt = |at: usize| below(four(&self.planes[1 - darker], at), BURNT_OUT);
        self.mean(|at| unburnt(at) * value(at)) / self.mean(unburnt).max(1e-3)
    }

    /// The contrast of the brighter photo over that of the darker.
    fn gain(&self, darker: usize) -> f32 {
        let contrasts = self.planes.each_ref().map(|plane| {
            let mean = self.unburnt_mean(darker, |at| four(plane, at));
            self.unburnt_mean(darker, |at| (four(plane, at) - mean).abs()) + 0.1
        });
        (contrasts[1 - darker] / contrasts[darker]).clamp(0.5, 2.0)
    }

    /// Gives the darker photo the other's contrast and level.
    fn relight(&mut self, darker: usize, gain: f32) {
        let (dark, bright) = (&self.planes[darker], &self.planes[1 - darker]);
        let offset = self.unburnt_mean(darker, |at| four(bright, at) - four(dark, at) * gain);
        for value in &mut self.planes[darker] {
            *value = (*value * gain + offset).clamp(0.0, 255.0);
        }
    }

    fn slope(&self, photo: usize, at: usize) -> [f32x4; 2] {
        let plane = &self.planes[photo];
        [four(plane, at + 1) - four(plane, at - 1), four(plane, at + N) - four(plane, at - N)]
    }

    /// The correlation of slopes. Steep ones are flattened first, or one shared outline would
    /// outweigh all the texture.
    fn detail_correlation(&self) -> f32 {
        let usual = self.mean(|at| steepness(self.slope(0, at))) / 2.0 + 0.5;
        let (mut covariance, mut variances) = (0.0, [1e-6; 2]);
        for axis in 0..2 {
            let [own, other] = [0, 1].map(|photo| {
                Self::plane(|at| {
                    let slope = self.slope(photo, at);
                    slope[axis] / (steepness(slope) + usual)
                })
            });
            let between = |a: &[f32], b: &[f32]| {
                let [mean_a, mean_b] = [a, b].map(|plane| self.mean(|at| four(plane, at)));
                self.mean(|at| four(a, at) * four(b, at)) - mean_a * mean_b
            };
            covariance += between(&own, &other);
            variances =
                [variances[0] + between(&own, &own), variances[1] + between(&other, &other)];
        }
        covariance / (variances[0].max(1e-6) * variances[1].max(1e-6)).sqrt()
    }

    /// `Comparison`'s difference and change, each as the worst mean of 2×2 pixels.
    fn differences(&self) -> [f32; 2] {
        let [(a_low, a_high), (b_low, b_high)] = self.planes.each_ref().map(|plane| {
            let around = |at: usize| {
                [at - N, at, at + N].map(|mid| [mid - 1, mid, mid + 1].map(|at| four(plane, at)))
            };
            let low = Self::plane(|at| {
                around(at).as_flattened().iter().fold(four(plane, at), |a, &b| a.fast_min(b))
            });
            let high = Self::plane(|at| {
                around(at).as_flattened().iter().fold(four(plane, at), |a, &b| a.fast_max(b))
            });
            (low, high)
        });
        let [a, b] = &self.planes;
        let difference = self.worst(|at| {
            let range = |low: &[f32], high: &[f32]| four(high, at) - four(low, at);
            let blur = range(&a_low, &a_high).fast_min(range(&b_low, &b_high)) * 0.3;
            (four(a, at) - four(b, at)).abs() - blur
        });
        let change = self.worst(|at| {
            let outside = |plane: &[f32], low: &[f32], high: &[f32]| {
                (four(plane, at) - four(high, at)).fast_max(four(low, at) - four(plane, at))
            };
            outside(a, &b_low, &b_high).fast_max(outside(b, &a_low, &a_high))
        });
        [difference, change]
    }

    fn worst(&self, excess: impl Fn(usize) -> f32x4) -> f32 {
        let excess = Self::plane(|at| excess(at).fast_max(f32x4::ZERO) * four(&self.weights, at));
        let block = |at: usize| {
            [1, N, N + 1].iter().fold(four(&excess, at), |sum, step| sum + four(&excess, at + step))
        };
        let worst = Self::runs().map(block).fold(f32x4::ZERO, f32x4::fast_max);
        worst.to_array().into_iter().fold(0.0, f32::max) / 4.0
    }

    fn plane(value: impl Fn(usize) -> f32x4) -> Vec<f32> {
        let mut plane = vec![0.0; Self::LENGTH];
        Self::runs().for_each(|at| plane[at..at + 4].copy_from_slice(&value(at).to_array()));
        plane
    }
}

#[inline(always)]
fn four(plane: &[f32], at: usize) -> f32x4 {
    bytemuck::pod_read_unaligned(bytemuck::cast_slice(&plane[at..at + 4]))
}

fn steepness([across, down]: [f32x4; 2]) -> f32x4 {
    across.abs() + down.abs()
}

/// 1 where a value is below the limit, else 0.
fn below(values: f32x4, limit: f32) -> f32x4 {
    values.simd_lt(f32x4::splat(limit)) & f32x4::ONE
}
