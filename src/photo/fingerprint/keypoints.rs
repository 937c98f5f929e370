//! Blobs that can be found again after a picture is turned, mirrored, cropped or relit.
//!
//! They are the extrema of differences of Gaussians, as in SIFT, each described by 64 comparisons
//! of brightness around it, as in BRIEF.

use super::{Picture, luma};

pub const MOST: usize = 36;

/// The spacings of the binomial blurs that lead to each level. A blur adds its spacing squared to
/// the variance, which therefore runs 1, 2, 4, 8, 16, 32.
const BLURS: [&[usize]; 6] = [&[1], &[1], &[1, 1], &[2], &[2, 2], &[2, 2, 2, 2]];
/// In grey levels. A fainter blob may be an artefact of compression.
const FAINTEST: f32 = 0.25;
/// The radii of the rings that describe a blob, in units of its scale.
const RINGS: [f32; 3] = [1.5, 2.8, 4.2];
const SPOKES: usize = 16;
/// The cosine and sine of the angle between two spokes.
const SPOKE_TURN: [f32; 2] = [0.923_879_5, 0.382_683_43];

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Keypoint {
    /// Across and down, in 256ths of the frame.
    pub place: [u8; 2],
    /// Towards its brighter side, with a length of 127.
    pub direction: [i8; 2],
    /// In 16ths of a working pixel; negative for a dark blob.
    pub scale: i8,
    /// A mirror swaps the two halves.
    pub descriptor: u64,
}

impl Keypoint {
    pub(super) fn to_bytes(self) -> [u8; 13] {
        let ([x, y], [cos, sin]) = (self.place, self.direction);
        let [a, b, c, d, e, f, g, h] = self.descriptor.to_le_bytes();
        [x, y, cos as u8, sin as u8, self.scale as u8, a, b, c, d, e, f, g, h]
    }

    pub(super) fn from_bytes(&[x, y, cos, sin, scale, ref descriptor @ ..]: &[u8; 13]) -> Self {
        Self {
            place: [x, y],
            direction: [cos as i8, sin as i8],
            scale: scale as i8,
            descriptor: u64::from_le_bytes(*descriptor),
        }
    }
}

#[derive(Clone)]
struct Plane {
    width: usize,
    height: usize,
    values: Vec<f32>,
}

struct Blob {
    place: [f32; 2],
    level: usize,
    scale: f32,
    response: f32,
}

/// The strongest keypoints, favouring the middle, which a crop keeps.
pub fn find(picture: &Picture) -> Vec<Keypoint> {
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    let values = picture.rgb().as_chunks().0.iter().map(|&pixel| luma(pixel).into()).collect();
    let mut plane = Plane { width, height, values };
    let levels = BLURS.map(|spacings| {
        spacings.iter().for_each(|&spacing| plane.blur(spacing));
        plane.clone()
    });
    let mut blobs = blobs(&levels);
    let worth = |blob: &Blob| {
        let (x, y) = (blob.place[0] / width as f32 - 0.5, blob.place[1] / height as f32 - 0.5);
        blob.response.abs() * (0.3 - x * x - y * y)
    };
    blobs.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
    blobs.iter().take(MOST).map(|blob| describe(&levels[blob.level], blob)).collect()
}

fn blobs(levels: &[Plane]) -> Vec<Blob> {
    let Plane { width, height, .. } = levels[0];
    let difference = |pair: &[Plane]| {
        Vec::from_iter(pair[0].values.iter().zip(&pair[1].values).map(|(fine, wide)| fine - wide))
    };
    let differences = Vec::from_iter(levels.windows(2).map(difference));
    let mut blobs = Vec::new();
    let mut scale = 1.0;
    // The finest level has none below it, and is compared with the one above alone.
    for (level, pair) in differences.windows(2).enumerate() {
        let (here, above, below) = (&pair[0], &pair[1], &differences[level.saturating_sub(1)]);
        for y in 3..height - 3 {
            let row = |y: usize| here[y * width..][..width].windows(3);
            for (x, ((up, mid), down)) in (1..).zip(row(y - 1).zip(row(y)).zip(row(y + 1))) {
                let (response, at) = (mid[1], y * width + x);
                let beats = |other: f32| (response - other) * response > 0.0;
                if !(beats(mid[0]) & beats(mid[2]) & beats(up[1]) & beats(down[1])) {
                    continue;
                }
                let is_peak = [up[0], up[2], down[0], down[2], above[at]].into_iter().all(beats)
                    && (level == 0 || beats(below[at]));
                let (xx, yy) = (mid[0] + mid[2] - 2.0 * response, up[1] + down[1] - 2.0 * response);
                let xy = (up[0] + down[2] - up[2] - down[0]) / 4.0;
                // A point on an edge could be anywhere along it.
                let is_round = (xx + yy) * (xx + yy) < 12.0 * (xx * yy - xy * xy);
                if is_peak && is_round && response.abs() > FAINTEST {
                    let across = x as f32 + vertex(mid[0], response, mid[2]);
                    let place = [across, y as f32 + vertex(up[1], response, down[1])];
                    let beyond =
                        if level > 0 { vertex(below[at], response, above[at]) } else { 0.0 };
                    let scale = scale * (1.0 + 0.35 * beyond);
                    blobs.push(Blob { place, level, scale, response });
                }
            }
        }
        scale *= std::f32::consts::SQRT_2;
    }
    blobs
}

/// Where the parabola through three values peaks, counted from the middle one.
fn vertex(before: f32, peak: f32, after: f32) -> f32 {
    (before - after) / (2.0 * (before + after - 2.0 * peak))
}

fn describe(plane: &Plane, blob: &Blob) -> Keypoint {
    let spokes = |mut spoke: [f32; 2]| -> [[f32; 2]; SPOKES] {
        let [cos, sin] = SPOKE_TURN;
        std::array::from_fn(|_| {
            let [x, y] = spoke;
            spoke = [x * cos - y * sin, x * sin + y * cos];
            [x, y]
        })
    };
    let sample = |[x, y]: [f32; 2], ring: f32| {
        let reach = ring * (blob.scale + 0.6);
        plane.at(blob.place[0] + x * reach, blob.place[1] + y * reach)
    };
    let pull = spokes([1.0, 0.0]).into_iter().fold([1e-3, 0.0], |[x, y], spoke| {
        let value = sample(spoke, RINGS[0]) + sample(spoke, RINGS[1]);
        [x + value * spoke[0], y + value * spoke[1]]
    });
    let direction = pull.map(|part| part / (pull[0] * pull[0] + pull[1] * pull[1]).sqrt());
    let spokes = spokes(direction);
    let rings = RINGS.map(|ring| spokes.map(|spoke| sample(spoke, ring)));
    // One half goes round clockwise from the direction, and the other anticlockwise.
    let half = |step: usize| {
        let at = |ring: usize, spoke: usize| rings[ring][spoke * step % SPOKES];
        (0..SPOKES / 2).fold(0, |bits, spoke| {
            let around = |ring: usize| u64::from(at(ring, spoke) > at(ring, spoke + 1));
            let outwards = u64::from(at(1, spoke + 1) > at(2, spoke));
            bits << 4 | around(0) << 3 | around(1) << 2 | around(2) << 1 | outwards
        })
    };
    let share = |place: f32, length: usize| ((place + 0.5) / length as f32 * 256.0) as u8;
    Keypoint {
        place: [share(blob.place[0], plane.width), share(blob.place[1], plane.height)],
        direction: direction.map(|part| (part * 127.0).round() as i8),
        scale: ((blob.scale + 0.6) * 16.0).copysign(blob.response) as i8,
        descriptor: half(1) << 32 | half(SPOKES - 1),
    }
}

impl Plane {
    /// Weighs five values, `spacing` apart, by 1 4 6 4 1: down, then across.
    fn blur(&mut self, spacing: usize) {
        let (width, reach) = (self.width, 2 * spacing);
        let (source, mut padded) = (self.values.clone(), vec![0.0; width + 2 * reach]);
        for (y, row) in self.values.chunks_mut(width).enumerate() {
            let above = |tap: usize| (y + tap * spacing).saturating_sub(reach).min(self.height - 1);
            binomial(&mut padded[reach..][..width], |tap| &source[above(tap) * width..]);
            let (first, last) = (padded[reach], padded[reach + width - 1]);
            padded[..reach].fill(first);
            padded[reach + width..].fill(last);
            binomial(row, |tap| &padded[tap * spacing..]);
        }
    }

    /// Bilinear, with the edge repeated outside.
    fn at(&self, x: f32, y: f32) -> f32 {
        let x = x.clamp(0.0, self.width as f32 - 1.001);
        let y = y.clamp(0.0, self.height as f32 - 1.001);
        let (left, top) = (x as usize, y as usize);
        let mix = |from: f32, to: f32, share: f32| from + (to - from) * share;
        let [upper, lower] = [top, top + 1].map(|row| {
            let at = row * self.width + left;
            mix(self.values[at], self.values[at + 1], x - left as f32)
        });
        mix(upper, lower, y - top as f32)
    }
}

fn binomial<'a>(target: &mut [f32], tap: impl Fn(usize) -> &'a [f32]) {
    let [a, b, c, d, e] = [0, 1, 2, 3, 4].map(|index| &tap(index)[..target.len()]);
    for at in 0..target.len() {
        target[at] = (a[at] + e[at] + 4.0 * (b[at] + d[at]) + 6.0 * c[at]) / 16.0;
    }
}
