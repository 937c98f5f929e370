//! Shots: photos of one class that are so alike, as a webcam's frames are, that they count as one.

use super::examples::Examples;
use super::likeness::thinned;

/// Photos are also one shot if their gap (1 − likeness) is under this share of their class's mean
/// gap: in a varied class, even a reframed copy stands out.
const SHARE_OF_USUAL: f32 = 0.33;
/// Photos compared at a time, which bounds the memory.
const TILE: usize = 384;

/// The rows of one shot.
pub type Shot = Vec<usize>;

/// Splits one class's rows into shots. Chains count: a slow pan is one shot.
pub fn shots(examples: &Examples, rows: &[usize]) -> Vec<Shot> {
    if rows.is_empty() {
        return Vec::new();
    }
    let sample = thinned(rows, TILE / 2);
    let gaps = 1.0 - examples.likeness(&sample, &sample);
    let usual_gap = gaps.mean().unwrap_or(0.0);
    let alike = 1.0 - examples.layout.same_shot.max(SHARE_OF_USUAL * usual_gap);

    let mut parents = Vec::from_iter(0..rows.len());
    // A blank picture has no likeness even to itself. All of a class's blanks are one shot.
    let mut blanks = (0..rows.len()).filter(|&place| examples.is_blank(rows[place]));
    if let Some(first) = blanks.next() {
        blanks.for_each(|place| parents[place] = first);
    }
    for (down, tile) in rows.chunks(TILE).enumerate() {
        for (across, others) in rows.chunks(TILE).enumerate().take(down + 1) {
            for ((i, j), &likeness) in examples.likeness(tile, others).indexed_iter() {
                if likeness > alike {
                    let a = root(&mut parents, down * TILE + i);
                    let b = root(&mut parents, across * TILE + j);
                    parents[a.max(b)] = a.min(b);
                }
            }
        }
    }
    let mut shots = vec![Shot::new(); rows.len()];
    for (place, &row) in rows.iter().enumerate() {
        shots[root(&mut parents, place)].push(row);
    }
    shots.retain(|shot| !shot.is_empty());
    shots
}

/// Those of `held_out` that have no twin among `training`.
pub fn without_twins(examples: &Examples, held_out: &[usize], training: &[usize]) -> Vec<usize> {
    let mut fresh = Vec::new();
    for tile in held_out.chunks(TILE) {
        let mut has_twin = vec![false; tile.len()];
        for others in training.chunks(TILE) {
            for ((place, _), &likeness) in examples.likeness(tile, others).indexed_iter() {
                has_twin[place] |= likeness > 1.0 - examples.layout.same_shot;
            }
        }
        fresh.extend(tile.iter().zip(has_twin).filter(|(_, twin)| !twin).map(|(&row, _)| row));
    }
    fresh
}

/// How many independent photos these shots are worth (Kish): fewer when one shot dominates.
pub fn effective_count<'a>(shots: impl IntoIterator<Item = &'a Shot>) -> f64 {
    let sizes = shots.into_iter().map(|shot| shot.len() as f64);
    let (sum, squares) = sizes.fold((0.0, 0.0), |(sum, squares), n| (sum + n, squares + n * n));
    if sum > 0.0 { sum * sum / squares } else { 0.0 }
}

fn root(parents: &mut [usize], mut item: usize) -> usize {
    while parents[item] != item {
        parents[item] = parents[parents[item]];
        item = parents[item];
    }
    item
}
