//! The cheap search for photos that are worth a closer look: those with the nearest histograms.

use std::ops::Range;

use super::align::dot;
use crate::photo::Fingerprint;
use crate::photo::fingerprint::BINS;

const CANDIDATES: usize = 12;
/// Among more photos than this, each is compared with this many, so that time grows linearly.
const WINDOW: usize = 4096;

struct Point {
    photo: usize,
    bins: [i16; BINS],
    squared_length: i32,
    /// Its place along the axis on which the histograms differ most.
    place: i32,
}

/// For each of the photos `queries`, the nearest others among the photos `pool`.
pub fn nearest(
    photos: &[&Fingerprint],
    queries: Range<usize>,
    pool: Range<usize>,
) -> Vec<Vec<usize>> {
    let axis = principal_axis(&photos[pool.clone()]);
    let point = |photo: usize| {
        let bins = photos[photo].histogram.map(i16::from);
        Point { photo, bins, squared_length: dot(&bins, &bins), place: dot(&bins, &axis) }
    };
    let mut pool = Vec::from_iter(pool.map(point));
    pool.sort_by_key(|point| point.place);
    let search = |query: Point| {
        let middle =
            pool.partition_point(|point| (point.place, point.photo) < (query.place, query.photo));
        let start = middle.saturating_sub(WINDOW / 2).min(pool.len().saturating_sub(WINDOW));
        let mut best = [(i32::MAX, usize::MAX); CANDIDATES];
        for other in pool[start..].iter().take(WINDOW).filter(|other| other.photo != query.photo) {
            // The squared distance, less a term that is the same for all.
            let found = (other.squared_length - 2 * dot(&query.bins, &other.bins), other.photo);
            if found < best[CANDIDATES - 1] {
                let rank = best.partition_point(|&known| known < found);
                best[rank..].rotate_right(1);
                best[rank] = found;
            }
        }
        best.iter().map(|&(_, photo)| photo).filter(|&photo| photo != usize::MAX).collect()
    };
    queries.map(point).map(search).collect()
}

/// By power iteration on a sample, scaled to whole numbers.
fn principal_axis(photos: &[&Fingerprint]) -> [i16; BINS] {
    let sample = photos.iter().step_by(photos.len() / 256 + 1);
    let sample = Vec::from_iter(sample.map(|photo| photo.histogram.map(f32::from)));
    let mean: [f32; BINS] = std::array::from_fn(|bin| {
        sample.iter().map(|bins| bins[bin]).sum::<f32>() / sample.len() as f32
    });
    let mut axis = mean;
    for _ in 0..8 {
        let mut next = [0.0; BINS];
        for bins in &sample {
            let centred: [f32; BINS] = std::array::from_fn(|bin| bins[bin] - mean[bin]);
            let along: f32 = centred.iter().zip(&axis).map(|(a, b)| a * b).sum();
            next.iter_mut().zip(centred).for_each(|(sum, part)| *sum += along * part);
        }
        let largest = next.iter().fold(1e-9, |largest, part: &f32| part.abs().max(largest));
        axis = next.map(|part| part / largest * 1000.0);
    }
    axis.map(|part| part as i16)
}
