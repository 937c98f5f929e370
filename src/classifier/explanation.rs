//! Why a model gave an answer: the regions that spoke for it, and the photos most like this one.

use ndarray::{Array2, ArrayView1, ArrayView2, Axis, s};

use super::error::{ClassifierError, check_features};
use super::familiarity::{LEAST_SPREAD, direction, quantile};
use super::model::Model;
use crate::features::Regions;

/// A heat map has this many cells each way.
const HEAT_SIDE: usize = 32;
/// The deviation of the blur that joins regions, as a share of the picture's side.
const BLUR: f32 = 0.06;

impl Model {
    /// How much each cell of the picture speaks for a class, row by row: 0 for no more than the
    /// median cell does, and 1 for the most. `regions` has those of each of the model's kinds.
    ///
    /// A network's main part and statistics are the means of its regions, so each of a region's
    /// values moves the logit by its weight times its distance from that mean. Only the terms in the
    /// class's favour are added up. A thing differs from its background in many ways that have
    /// nothing to do with its class, and their signed sum would drown the rest.
    pub(crate) fn heat(
        &self,
        regions: &[Regions],
        class: usize,
    ) -> Result<Vec<f32>, ClassifierError> {
        let classes = self.labels.len();
        if class >= classes {
            return Err(ClassifierError::UnknownClass { class, classes });
        }
        if regions.len() != self.kinds.len() {
            return Err(ClassifierError::WrongKinds);
        }
        let contrast = &self.weights.row(class) - self.weights.sum_axis(Axis(0)) / classes as f32;
        let mut heat = Array2::<f32>::zeros((HEAT_SIDE, HEAT_SIDE));
        for (&kind, Regions { side, values }) in self.kinds.iter().zip(regions) {
            let (start, length) = (self.columns_of(kind).start, kind.region_length());
            check_features(values, side * side * length)?;
            let rows =
                ArrayView2::from_shape((side * side, length), values).expect("it is checked");
            let mean = rows.sum_axis(Axis(0)) / (side * side) as f32;
            let terms = (&rows - &mean) * contrast.slice(s![start..start + length]);
            let shares = terms.mapv_into(|term| term.max(0.0)).sum_axis(Axis(1));
            let shares = shares.into_shape_with_order((*side, *side)).expect("it is square");
            let blur = blur_from(*side);
            heat += &blur.dot(&shares).dot(&blur.t());
        }
        heat -= quantile(heat.iter().copied().collect(), 0.5);
        let peak = heat.fold(LEAST_SPREAD, |peak, &cell| peak.max(cell));
        Ok(heat.iter().map(|cell| (cell / peak).max(0.0)).collect())
    }
}

/// Each row has one cell's Gaussian weights on a line of regions.
fn blur_from(side: usize) -> Array2<f32> {
    let middle = |index: usize, count: usize| (index as f32 + 0.5) / count as f32;
    let weights = Array2::from_shape_fn((HEAT_SIDE, side), |(cell, region)| {
        (-((middle(cell, HEAT_SIDE) - middle(region, side)) / BLUR).powi(2) / 2.0).exp()
    });
    &weights / &weights.sum_axis(Axis(1)).insert_axis(Axis(1))
}

/// How like a photo each other is, from −1 to 1, by the measure of "not sure" on their main parts.
pub fn similarities(
    photo: &[f32],
    others: impl Iterator<Item = Vec<f32>>,
) -> Result<Vec<f32>, ClassifierError> {
    let own = direction(photo.into());
    let similarity = |other: Vec<f32>| {
        check_features(&other, photo.len())?;
        Ok(own.dot(&direction(ArrayView1::from(&other))))
    };
    others.map(similarity).collect()
}

#[cfg(test)]
mod tests {
    use ndarray::Array1;

    use super::*;
    use crate::features::FeatureKind;

    #[test]
    fn each_class_is_hottest_where_its_own_feature_is() {
        let (kind, side) = (FeatureKind::Sharp, 8);
        let model = Model {
            labels: vec!["first".into(), "second".into()],
            kinds: vec![kind],
            weights: Array2::from_shape_fn((2, kind.length()), |(class, at)| {
                f32::from(class == at)
            }),
            bias: Array1::zeros(2),
            label_noise: 0.0,
            familiarity: None,
            threshold: 0.0,
        };
        let places = [(1, 6), (5, 2)];
        let mut values = vec![0.0; side * side * kind.region_length()];
        for (class, (row, column)) in places.into_iter().enumerate() {
            values[(row * side + column) * kind.region_length() + class] = 1.0;
        }
        let regions = [Regions { side, values }];
        for (class, place) in places.into_iter().enumerate() {
            let heat = model.heat(&regions, class).unwrap();
            let peak = heat.iter().position(|&cell| cell == 1.0).unwrap();
            let scale = HEAT_SIDE / side;
            assert_eq!((peak / HEAT_SIDE / scale, peak % HEAT_SIDE / scale), place);
        }
        assert!(model.heat(&regions, 2).is_err() && model.heat(&[], 0).is_err());
    }

    #[test]
    fn similarity_is_the_correlation_of_the_values() {
        let others = [vec![5.0, 7.0, 9.0], vec![3.0, 2.0, 1.0], vec![1.0, 3.0, 2.0]];
        let found = similarities(&[1.0, 2.0, 3.0], others.into_iter()).unwrap();
        assert!(found.iter().zip([1.0, -1.0, 0.5]).all(|(a, b)| (a - b).abs() < 1e-6), "{found:?}");
    }
}
