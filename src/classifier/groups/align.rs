//! Finds how one thumbnail lies on another: turned, mirrored, shifted or zoomed.

use wide::i16x8;

use crate::photo::Fingerprint;
use crate::photo::fingerprint::{Keypoint, SIDE};

/// From the middle of a thumbnail to the middle of its outermost pixels.
const HALF: f32 = (SIDE - 1) as f32 / 2.0;
const SKETCH_SIDE: usize = 8;
/// Of 64 bits, the most in which two keypoints can differ and still be a match.
const MOST_BITS_APART: u32 = 15;
/// Fewer keypoints than this agree on a warp by chance.
const FEWEST_MATCHES: usize = 6;
const MOST_ZOOM: f32 = 1.7;

/// An affine map between thumbnails, in pixels from their middles: one row for x and one for y.
#[derive(Debug, Clone, Copy)]
pub struct Warp([[f32; 3]; 2]);

impl Warp {
    pub const IDENTITY: Self = Self([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]);

    /// One of the eight ways in which a square covers itself.
    fn symmetry(index: usize) -> Self {
        let [x, y] = [1, 2].map(|bit| if index & bit == 0 { 1.0 } else { -1.0 });
        Self(if index & 4 == 0 {
            [[x, 0.0, 0.0], [0.0, y, 0.0]]
        } else {
            [[0.0, x, 0.0], [y, 0.0, 0.0]]
        })
    }

    /// Turns and zooms by the complex number `turn`, then shifts.
    fn similarity([cos, sin]: [f32; 2], [x, y]: [f32; 2]) -> Self {
        Self([[cos, -sin, x], [sin, cos, y]])
    }

    /// From a thumbnail's pixels to ones that are square in the photo.
    fn unsquash(aspect: f32) -> Self {
        Self([[aspect.sqrt(), 0.0, 0.0], [0.0, 1.0 / aspect.sqrt(), 0.0]])
    }

    pub fn apply(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        self.0.map(|[a, b, c]| a * x + b * y + c)
    }

    fn then(self, next: Self) -> Self {
        let [x, y] = self.0;
        Self(
            next.0.map(|[a, b, c]| {
                [a * x[0] + b * y[0], a * x[1] + b * y[1], a * x[2] + b * y[2] + c]
            }),
        )
    }

    /// The farthest that the two send a corner apart, across or down.
    pub fn distance(self, other: Self) -> f32 {
        let [across, down] = [0, 1].map(|axis| {
            let [a, b, shift] =
                [0, 1, 2].map(|term| (self.0[axis][term] - other.0[axis][term]).abs());
            (a + b) * HALF + shift
        });
        across.max(down)
    }

    pub fn travel(self) -> f32 {
        self.distance(Self::IDENTITY)
    }

    /// Whether it lays whole frame on whole frame.
    pub fn is_symmetry(self) -> bool {
        (0..8).any(|index| self.distance(Self::symmetry(index)) < 0.15)
    }

    /// Whether it turns by other than a right angle, which leaves filler in a copy's corners.
    pub fn is_oblique(&self) -> bool {
        let [a, b, _] = self.0[0].map(f32::abs);
        a.min(b) > 0.015 * a.max(b)
    }
}

/// A thumbnail at 8×8, with a mean of 0 and a length of `Self::UNIT`.
pub struct Sketch([i16; SKETCH_SIDE * SKETCH_SIDE]);

impl Sketch {
    const UNIT: f32 = 16_384.0;

    pub fn of(photo: &Fingerprint) -> Self {
        const BLOCK: usize = SIDE / SKETCH_SIDE;
        let mut sums = [0.0; SKETCH_SIDE * SKETCH_SIDE];
        for (at, run) in photo.luma.chunks(BLOCK).enumerate() {
            let sum: u16 = run.iter().map(|&value| u16::from(value)).sum();
            sums[at / SIDE * SKETCH_SIDE + at % SKETCH_SIDE] += f32::from(sum);
        }
        let mean = sums.iter().sum::<f32>() / sums.len() as f32;
        let length = sums.iter().map(|sum| (sum - mean) * (sum - mean)).sum::<f32>().sqrt();
        Self(sums.map(|sum| ((sum - mean) / length.max(1.0) * Self::UNIT) as i16))
    }

    /// Each is what another photo's sketch would be if `Warp::symmetry` led there from this one.
    pub fn symmetries(&self) -> [Self; 8] {
        std::array::from_fn(|index| {
            Self(std::array::from_fn(|at| {
                let flip = |place: usize, bit| {
                    if index & bit == 0 { place } else { SKETCH_SIDE - 1 - place }
                };
                let (x, y) = (flip(at % SKETCH_SIDE, 1), flip(at / SKETCH_SIDE, 2));
                self.0[if index & 4 == 0 { y * SKETCH_SIDE + x } else { x * SKETCH_SIDE + y }]
            }))
        })
    }

    /// The best way to lay a whole frame on this one, and the correlation that it gives.
    pub fn best_of(&self, symmetries: &[Self; 8]) -> (f32, Warp) {
        // Backwards, so that a tie goes to the identity.
        let products = (0..8).rev().map(|index| (dot(&self.0, &symmetries[index].0), index));
        let (product, index) = products.max_by_key(|&(product, _)| product).unwrap_or_default();
        (product as f32 / (Self::UNIT * Self::UNIT), Warp::symmetry(index))
    }
}

pub fn dot<const N: usize>(left: &[i16; N], right: &[i16; N]) -> i32 {
    let lanes = left.as_chunks::<8>().0.iter().zip(right.as_chunks::<8>().0);
    let products =
        lanes.map(|(&left, &right)| i16x8::from_array(left).dot(i16x8::from_array(right)));
    products.fold(wide::i32x4::ZERO, |sum, product| sum + product).reduce_add()
}

/// Two keypoints that look alike: where each is, and the turn and zoom that they suggest.
#[derive(Clone, Copy)]
struct Match {
    from: [f32; 2],
    to: [f32; 2],
    turn: [f32; 2],
}

/// The warp that most matching keypoints agree on, with their number.
pub fn by_keypoints(first: &Fingerprint, second: &Fingerprint) -> Option<(usize, Warp)> {
    let attempts = [false, true].map(|mirrored| {
        let flip = Warp::symmetry(mirrored.into());
        let (from, to) = (Warp::unsquash(first.aspect).then(flip), Warp::unsquash(second.aspect));
        let place = |keypoint: &Keypoint| {
            keypoint.place.map(|part| (f32::from(part) - 127.5) * SIDE as f32 / 256.0)
        };
        let matched = |own: &Keypoint| {
            let other = most_alike(own, mirrored, &second.keypoints)?;
            let [a, b] = flip.apply(own.direction.map(f32::from));
            let [c, d] = other.direction.map(f32::from);
            let zoom = f32::from(other.scale) / f32::from(own.scale) / (127.0 * 127.0);
            let turn = [(a * c + b * d) * zoom, (a * d - b * c) * zoom];
            Some(Match { from: from.apply(place(own)), to: to.apply(place(other)), turn })
        };
        let (count, warp) = consensus(&Vec::from_iter(first.keypoints.iter().filter_map(matched)))?;
        Some((count, from.then(warp).then(Warp::unsquash(1.0 / second.aspect))))
    });
    attempts.into_iter().flatten().rev().max_by_key(|&(count, _)| count)
}

fn most_alike<'a>(own: &Keypoint, mirrored: bool, others: &'a [Keypoint]) -> Option<&'a Keypoint> {
    let descriptor = own.descriptor.rotate_left(if mirrored { 32 } else { 0 });
    // The distance and the index share one number, so that the loop needs no branch.
    let rank = |(index, other): (u32, &Keypoint)| {
        let opposite = u32::from((own.scale ^ other.scale) < 0) << 6;
        ((descriptor ^ other.descriptor).count_ones() + opposite) << 8 | index
    };
    let best = (0..).zip(others).map(rank).min()?;
    (best >> 8 <= MOST_BITS_APART).then(|| &others[best as usize & 255])
}

/// Each match proposes a warp. The one with most support is fitted to its supporters.
fn consensus(matches: &[Match]) -> Option<(usize, Warp)> {
    if matches.len() < FEWEST_MATCHES {
        return None;
    }
    let supports = |seed: &Match, other: &Match| {
        let step = minus(other.from, seed.from);
        let miss =
            minus(minus(other.to, seed.to), Warp::similarity(seed.turn, [0.0; 2]).apply(step));
        (squared(minus(seed.turn, other.turn)) < 0.3 * squared(seed.turn))
            & (squared(miss) < 2.0 + 0.08 * squared(step))
    };
    let support = |seed: &&Match| matches.iter().filter(|other| supports(seed, other)).count();
    let seed = matches.iter().max_by_key(support)?;
    let mut agreed = Vec::from_iter(matches.iter().filter(|other| supports(seed, other)));
    while agreed.len() >= FEWEST_MATCHES {
        let warp = least_squares(&agreed);
        let miss = |at: usize| squared(minus(warp.apply(agreed[at].from), agreed[at].to));
        let worst = (0..agreed.len()).max_by(|&a, &b| miss(a).total_cmp(&miss(b)))?;
        if miss(worst) < 1.0 {
            let zoom = squared([warp.0[0][0], warp.0[1][0]]).sqrt();
            return (1.0 / MOST_ZOOM..MOST_ZOOM).contains(&zoom).then_some((agreed.len(), warp));
        }
        agreed.swap_remove(worst);
    }
    None
}

fn least_squares(matches: &[&Match]) -> Warp {
    let mean = |place: fn(&Match) -> [f32; 2]| {
        [0, 1].map(|axis| {
            matches.iter().map(|each| place(each)[axis]).sum::<f32>() / matches.len() as f32
        })
    };
    let (from, to) = (mean(|each| each.from), mean(|each| each.to));
    let (mut turn, mut spread) = ([0.0; 2], 1e-3);
    for each in matches {
        let ([a, b], [c, d]) = (minus(each.from, from), minus(each.to, to));
        turn = [turn[0] + a * c + b * d, turn[1] + a * d - b * c];
        spread += a * a + b * b;
    }
    let turn = turn.map(|part| part / spread);
    Warp::similarity(turn, minus(to, Warp::similarity(turn, [0.0; 2]).apply(from)))
}

/// Improves a warp by Lucas and Kanade's method, on a sample of the pixels. Gives up, with `None`,
/// as soon as the two thumbnails are clearly unlike.
pub fn refine(first: &Fingerprint, second: &Fingerprint, mut warp: Warp) -> Option<Warp> {
    const LEAST_CORRELATIONS: [f32; 5] = [0.6, 0.7, 0.8, 0.8, 0.8];
    let (unsquash, squash) = (Warp::unsquash(first.aspect), Warp::unsquash(1.0 / first.aspect));
    let stretch = first.aspect.sqrt();
    let value = |at: usize| f32::from(first.luma[at]);
    for least_correlation in LEAST_CORRELATIONS {
        // Linear regression of this thumbnail on: the other, a constant, and four small motions.
        let mut sums = [[0.0; 8]; 7];
        for y in (2..SIDE - 1).step_by(2) {
            for x in (2 + y % 4..SIDE - 1).step_by(4) {
                let (at, place) = (y * SIDE + x, [x as f32 - HALF, y as f32 - HALF]);
                let there = warp.apply(place);
                if !(is_in_middle(place) && is_in_middle(there)) {
                    continue;
                }
                let [u, v] = unsquash.apply(place);
                let across = (value(at + 1) - value(at - 1)) / 2.0 / stretch;
                let down = (value(at + SIDE) - value(at - SIDE)) / 2.0 * stretch;
                let (zoom, turn) = (across * u + down * v, down * u - across * v);
                let other = sample::<SIDE>(&second.luma, there) - 128.0;
                let terms = [1.0, other, zoom, turn, across, down, value(at) - 128.0, 0.0];
                for (row, term) in sums.iter_mut().zip(terms) {
                    *row = std::array::from_fn(|column| row[column] + term * terms[column]);
                }
            }
        }
        let covariance = |i: usize, j: usize| sums[i][j] - sums[0][i] * sums[0][j] / sums[0][0];
        let correlation = covariance(1, 6) / (covariance(1, 1) * covariance(6, 6)).sqrt();
        if correlation.is_nan() || correlation < least_correlation || sums[0][0] < 60.0 {
            return None;
        }
        let [_, _, zoom, turn, x, y] = solve(sums);
        let step = unsquash.then(Warp::similarity([1.0 + zoom, turn], [x, y])).then(squash);
        warp = step.then(warp);
        if step.travel() < 0.2 {
            break;
        }
    }
    Some(warp)
}

/// Gauss–Jordan elimination of the normal equations, with a small ridge for flat pictures.
fn solve(mut rows: [[f32; 8]; 7]) -> [f32; 6] {
    for pivot in 0..6 {
        rows[pivot][pivot] += 1e-3 * rows[pivot][pivot].abs() * f32::from(pivot > 1) + 1e-3;
        let unit = rows[pivot].map(|value| value / rows[pivot][pivot]);
        rows =
            rows.map(|row| std::array::from_fn(|column| row[column] - row[pivot] * unit[column]));
        rows[pivot] = unit;
    }
    std::array::from_fn(|row| rows[row][6])
}

/// Within the ellipse that a turned copy's filler hardly reaches.
pub fn is_in_middle(place: [f32; 2]) -> bool {
    squared(place) < (0.88 * HALF) * (0.88 * HALF)
}

/// A square plane's value, bilinearly, at a place that is counted from its middle.
pub fn sample<const N: usize>(plane: &[u8], place: [f32; 2]) -> f32 {
    let last = (N - 1) as f32;
    let [x, y] = place.map(|part| (part + last / 2.0).clamp(0.0, last - 1e-3));
    let (left, top) = (x as usize, y as usize);
    let mix = |from: f32, to: f32, share: f32| from + (to - from) * share;
    let block = &plane[top * N + left..][..N + 2];
    let [upper, lower] =
        [0, N].map(|at| mix(block[at].into(), block[at + 1].into(), x - left as f32));
    mix(upper, lower, y - top as f32)
}

fn minus([a, b]: [f32; 2], [c, d]: [f32; 2]) -> [f32; 2] {
    [a - c, b - d]
}

fn squared([x, y]: [f32; 2]) -> f32 {
    x * x + y * y
}
