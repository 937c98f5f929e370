//! A symmetric matrix that stores, and reads, only its lower half.

use wide::f64x2;

use super::recycled::Matrix;

pub const PANEL: usize = 4;

/// Two neighbouring columns of a panel's four rows.
type Tile = [f64x2; PANEL];

/// Panels of four rows, each up to the diagonal, in the order that a product reads them.
#[derive(Debug)]
pub struct Symmetric {
    tiles: Vec<Tile>,
    panels: usize,
}

/// Panel p has 2(p + 1) tiles, so p(p + 1) come before it.
fn tiles_before(panel: usize) -> usize {
    panel * (panel + 1)
}

impl Symmetric {
    pub fn zeros(size: usize) -> Self {
        let panels = size.div_ceil(PANEL);
        Self { tiles: vec![Tile::default(); tiles_before(panels)], panels }
    }

    /// Adds to one tile of a panel. Each stored value is used twice, for itself and for its mirror
    /// image. The square on the diagonal holds both, so it is stored halved.
    pub fn add(&mut self, panel: usize, tile: usize, values: Tile) {
        let share = if tile / 2 == panel { 0.5 } else { 1.0 };
        for (sum, value) in self.tiles[tiles_before(panel) + tile].iter_mut().zip(values) {
            *sum += value * share;
        }
    }

    pub fn divide(&mut self, divisor: f64) {
        self.tiles.as_flattened_mut().iter_mut().for_each(|pair| *pair /= f64x2::splat(divisor));
    }

    /// The size, rounded up to whole panels.
    pub fn padded_size(&self) -> usize {
        self.panels * PANEL
    }
}

impl Matrix for Symmetric {
    fn shape(&self) -> [usize; 2] {
        [self.padded_size(); 2]
    }

    #[inline(never)]
    fn multiply_onto(&self, vector: &mut [f64], _: f64, out: &mut [f64]) {
        let (vector, out) = (vector.as_chunks::<PANEL>().0, out.as_chunks_mut::<PANEL>().0);
        for (panel, own) in vector.iter().enumerate() {
            let squares =
                self.tiles[tiles_before(panel)..tiles_before(panel + 1)].as_chunks::<2>().0;
            let own = own.map(f64x2::splat);
            let mut sums = Tile::default();
            for ((square, values), out) in squares.iter().zip(vector).zip(&mut *out) {
                for (half, tile) in square.iter().enumerate() {
                    let pair = f64x2::from(values.as_chunks::<2>().0[half]);
                    let out = &mut out.as_chunks_mut::<2>().0[half];
                    let mut mirrored = f64x2::from(*out);
                    for row in 0..PANEL {
                        sums[row] += tile[row] * pair;
                        mirrored += tile[row] * own[row];
                    }
                    *out = mirrored.to_array();
                }
            }
            for (out, [upper, lower]) in
                out[panel].as_chunks_mut::<2>().0.iter_mut().zip(sums.as_chunks().0)
            {
                let totals = upper.interleave_low(*lower) + upper.interleave_high(*lower);
                *out = (f64x2::from(*out) + totals).to_array();
            }
        }
    }
}
