//! Two conversions that could leave a picture blank: from deep samples, and from transparency.

use super::colour::{ColourSpace, Colours};
use super::rows::PixelLayout;

/// The brightest sample of a mask, and of sensors with 8, 10, 12, 14 and 16 bits.
const SENSOR_WHITES: [f32; 6] = [1.0, 255.0, 1023.0, 4095.0, 16_383.0, 65_535.0];
/// One sample in this many may be a hot or a dead pixel, at each end of the range.
const SAMPLES_PER_OUTLIER: usize = 10_000;
/// Samples that span less than this share of the range are stretched to fill it.
const NARROW: f32 = 1.0 / 8.0;

/// A colour with no channel below this is hard to see on white.
const LIGHT: u8 = 200;

/// Clamps to 0..=255, with 0 for NaN.
pub(super) fn nearest_byte(value: f32) -> u8 {
    // In wasm `max` and `min` are calls to a function, and these comparisons are SIMD instructions.
    let value = if value > 0.0 { value } else { 0.0 };
    let value = if value < 255.0 { value } else { 255.0 };
    // Adding 2²³ leaves the nearest integer in the lowest bits, and vectorises where `as` does not.
    (value + 8_388_608.0).to_bits() as u8
}

pub(super) fn to_bytes(samples: &[f32], layout: PixelLayout, space: &ColourSpace) -> Vec<u8> {
    let (black, white) = if layout.full_scale == 255.0 || layout.colours == Colours::Cmyk {
        (0.0, layout.full_scale)
    } else {
        // A file that names its colour space has said what its samples mean.
        used_range(samples, (*space != ColourSpace::Srgb).then_some(layout.full_scale))
    };
    let scale = 255.0 / (white - black);
    samples.iter().map(|sample| nearest_byte((sample - black) * scale)).collect()
}

/// The samples to show as black and as white.
///
/// Microscopes write 10 or 12 bits into 16-bit files. White is the least sensor white that holds
/// the picture, so the photos of one instrument get the same scale, and keep their brightness
/// relative to each other. Only a picture that would then be flat is stretched on its own.
fn used_range(samples: &[f32], stated_white: Option<f32>) -> (f32, f32) {
    let mut finite = Vec::from_iter(samples.iter().copied().filter(|sample| sample.is_finite()));
    let Some(last) = finite.len().checked_sub(1) else { return (0.0, 1.0) };
    let mut range_without = |outliers: usize| {
        let mut ranked = |rank| *finite.select_nth_unstable_by(rank, f32::total_cmp).1;
        (ranked(outliers), ranked(last - outliers))
    };
    let (low, high) = match range_without(last / SAMPLES_PER_OUTLIER) {
        // The few that differ are the whole picture.
        (low, high) if low == high => range_without(0),
        range => range,
    };
    // Weighting by opacity can leave a mean a hair above the samples that it came from.
    let sensor_white = SENSOR_WHITES.into_iter().find(|white| high <= white * 1.001);
    let white = stated_white.or(sensor_white).unwrap_or(high);
    let is_flat = high - low <= white / 100_000.0;
    if !is_flat && (low < 0.0 || high - low < white * NARROW) { (low, high) } else { (0.0, white) }
}

/// Puts a picture on white, or on black if white would hide nearly all that it shows.
pub(super) fn put_on_background(rgb: &mut [u8], opacity: &[u8]) {
    let (pixels, _) = rgb.as_chunks_mut::<3>();
    // An alpha channel that hides everything is one that the program never filled in.
    if opacity.iter().all(|&alpha| alpha == 255) || opacity.iter().all(|&alpha| alpha == 0) {
        return;
    }
    let (mut light, mut dark, mut clear) = (0_u64, 0_u64, 0_u64);
    for (pixel, &alpha) in pixels.iter().zip(opacity) {
        let is_light = pixel.iter().all(|&channel| channel >= LIGHT);
        *(if is_light { &mut light } else { &mut dark }) += u64::from(alpha);
        clear += u64::from(255 - alpha);
    }
    let background: u16 = if dark * 10 < light.min(clear) { 0 } else { 255 };
    for (pixel, &alpha) in pixels.iter_mut().zip(opacity) {
        let behind = background * u16::from(255 - alpha) + 127;
        *pixel = pixel.map(|value| ((u16::from(value) * u16::from(alpha) + behind) / 255) as u8);
    }
}
