//! A symmetric matrix that stores, and reads, only its lower half.

use wide::f64x2;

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

    /// The length of the vectors in [`Self::multiply_onto`]: the size, rounded up to whole panels.
    pub fn padded_size(&self) -> usize {
        self.panels * PANEL
    }

    /// out += matrix · vector
    pub fn multiply_onto(&self, vector: &[f64], out: &mut [f64]) {
        for (panel, own) in vector.as_chunks::<PANEL>().0.iter().enumerate() {
            let tiles = &self.tiles[tiles_before(panel)..tiles_before(panel + 1)];
            let own = own.map(f64x2::splat);
            let mut sums = Tile::default();
            for ((tile, pair), out) in
                tiles.iter().zip(vector.as_chunks().0).zip(out.as_chunks_mut().0)
            {
                let pair = f64x2::from_array(*pair);
                for row in 0..PANEL {
                    sums[row] += tile[row] * pair;
                }
                let mirrored =
                    (tile[0] * own[0] + tile[1] * own[1]) + (tile[2] * own[2] + tile[3] * own[3]);
                *out = (f64x2::from_array(*out) + mirrored).to_array();
            }
            for (out, sum) in out[panel * PANEL..].iter_mut().zip(sums) {
                *out += sum.reduce_add();
            }
        }
    }
}
