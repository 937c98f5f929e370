//! Puts features on a common scale, so that one penalty suits them all.

use ndarray::{Array1, Array2, ArrayView2, Zip};

/// This share of the mean deviation is added to each one, so a nearly constant feature stays small.
const DEVIATION_FLOOR: f64 = 0.25;

/// scaled = (raw − centre) / divisor.
pub struct Scaling {
    pub centre: Array1<f32>,
    pub divisor: Array1<f32>,
}

impl Scaling {
    /// Standardises the rows, then gives them a mean squared length of 1.
    pub fn of(rows: ArrayView2<f32>) -> Self {
        let count = rows.nrows() as f64;
        let mut mean = Array1::<f64>::zeros(rows.ncols());
        let mut variance = mean.clone();
        for row in rows.rows() {
            Zip::from(&mut mean).and(row).for_each(|sum, &x| *sum += f64::from(x));
        }
        mean /= count;
        for row in rows.rows() {
            Zip::from(&mut variance)
                .and(row)
                .and(&mean)
                .for_each(|sum, &x, mean| *sum += (f64::from(x) - mean).powi(2));
        }
        let deviation = (variance / count).sqrt();
        let floor = DEVIATION_FLOOR * deviation.mean().unwrap_or(0.0);
        let length = deviation.mapv(|each| (each / (each + floor)).powi(2)).sum().sqrt();
        let divisor = |each| if floor > 1e-12 { ((each + floor) * length) as f32 } else { 1.0 };
        Self { centre: mean.mapv(|x| x as f32), divisor: deviation.mapv(divisor) }
    }

    pub fn apply(&self, mut rows: Array2<f32>) -> Array2<f32> {
        rows -= &self.centre;
        rows /= &self.divisor;
        rows
    }
}
