//! A summary that turning, mirroring, cropping and relighting barely change. Photos with similar
//! summaries are worth a closer look; it proves nothing more.

use super::{CHROMA_SIDE, SIDE};

/// Brightness by blueness by redness, then brightness by steepness.
const COLOURS: [usize; 3] = [4, 5, 5];
const EDGES: [usize; 3] = [7, 4, 1];
const COLOUR_BINS: usize = COLOURS[0] * COLOURS[1] * COLOURS[2];
pub const BINS: usize = COLOUR_BINS + EDGES[0] * EDGES[1];

/// The square roots of two histograms of the middle of the thumbnail, so that the distance between
/// two summaries is Hellinger's.
pub fn of(
    luma: &[u8; SIDE * SIDE],
    chroma: &[[u8; CHROMA_SIDE * CHROMA_SIDE]; 2],
    aspect: f32,
) -> [u8; BINS] {
    // The weight fades towards the rim, which is what crops and turns change.
    let weight = |at: usize| {
        let offset = |place: usize| (2 * place + 1) as f32 / CHROMA_SIDE as f32 - 1.0;
        let (x, y) = (offset(at % CHROMA_SIDE), offset(at / CHROMA_SIDE));
        1.0 - x * x - y * y
    };
    let middle = Vec::from_iter((0..CHROMA_SIDE * CHROMA_SIDE).filter(|&at| weight(at) > 0.0));
    let block = |at: usize| {
        let corner = at / CHROMA_SIDE * 2 * SIDE + at % CHROMA_SIDE * 2;
        [0, 1, SIDE, SIDE + 1].map(|step| f32::from(luma[corner + step]))
    };
    let brightness = |at: usize| block(at).iter().sum::<f32>() / 4.0;
    let total: f32 = middle.iter().map(|&at| weight(at)).sum();
    let mean = middle.iter().map(|&at| weight(at) * brightness(at)).sum::<f32>() / total + 1.0;

    let mut shares = [0.0; BINS];
    let (colours, edges) = shares.split_at_mut(COLOUR_BINS);
    for &at in &middle {
        let [a, b, c, d] = block(at);
        let (across, down) = (b + d - a - c, c + d - a - b);
        let steepness = (across * across / aspect + down * down * aspect).sqrt() / mean;
        let light = brightness(at) / mean - 1.0;
        let tint = |plane: usize| (f32::from(chroma[plane][at]) - 128.0) / mean;
        let colour = [squash(light, 0.25), squash(tint(0), 0.08), squash(tint(1), 0.08)];
        let edge = [squash(light, 0.2), steepness / (steepness + 0.15), 0.0];
        spread(colours, COLOURS, colour, weight(at) / total);
        spread(edges, EDGES, edge, weight(at) / total);
    }
    shares.map(|share| (share.sqrt() * 255.0).round() as u8)
}

/// From any number to between 0 and 1, steepest within `scale` of zero.
fn squash(value: f32, scale: f32) -> f32 {
    0.5 + 0.5 * value / (value.abs() + scale)
}

/// Shares a weight between the bins round a point of the unit cube, so that no bin has a hard edge.
fn spread(bins: &mut [f32], shape: [usize; 3], point: [f32; 3], weight: f32) {
    let [first, second, third] = [0, 1, 2].map(|axis| {
        let place = point[axis] * (shape[axis] - 1) as f32;
        let below = place as usize;
        let beyond = place - below as f32;
        [(below, 1.0 - beyond), ((below + 1).min(shape[axis] - 1), beyond)]
    });
    for (i, a) in first {
        for (j, b) in second {
            for (k, c) in third {
                bins[(i * shape[1] + j) * shape[2] + k] += weight * a * b * c;
            }
        }
    }
}
