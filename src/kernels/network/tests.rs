//! Each layer against its definition, in f64.

use ndarray::{Array1, Array2, Array3, Array4, Axis, s};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use super::*;
use crate::kernels::noise;

/// `filters` is (output, row, column, channel). Gives each value, and the lengths of its two factors
/// multiplied, which is what errors scale with.
fn convolve(picture: &Array3<f32>, filters: &Array4<f32>, window: Window) -> Vec<(f64, f64)> {
    let ((height, width, channels), edge) = (picture.dim(), window.padding);
    let mut padded = Array3::zeros((height + 2 * edge, width + 2 * edge, channels));
    padded
        .slice_mut(s![edge..edge + height, edge..edge + width, ..])
        .assign(&picture.mapv(f64::from));
    let (size, stride, filters) = (window.size, window.stride, filters.mapv(f64::from));
    let mut out = Vec::new();
    for pixels in padded.windows_with_stride((size, size, channels), (stride, stride, 1)) {
        out.extend(filters.outer_iter().map(|filter| {
            ((&filter * &pixels).sum(), (filter.pow2().sum() * pixels.pow2().sum()).sqrt())
        }));
    }
    out
}

/// Each value is within `share` of its size, once the bias is added.
fn assert_near(found: &[f32], expected: &[(f64, f64)], bias: &[f32], share: f64) {
    assert_eq!(found.len(), expected.len());
    for ((&found, &(sum, size)), &bias) in found.iter().zip(expected).zip(bias.iter().cycle()) {
        let expected = sum + f64::from(bias);
        let error = (f64::from(found) - expected).abs();
        assert!(error <= share * size + 1e-6, "{found} is not {expected}");
    }
}

fn assert_within(found: &[f32], expected: impl IntoIterator<Item = f64>, tolerance: f64) {
    let expected = Vec::from_iter(expected.into_iter().map(|value| (value, 1.0)));
    assert_near(found, &expected, &[0.0], tolerance);
}

/// `integers` is (output, row, column, channel).
fn check_convolution(picture: &Array3<f32>, integers: &Array4<f32>, window: Window, share: f64) {
    let (outputs, (height, width, _)) = (integers.dim().0, picture.dim());
    let (scales, bias) = (noise(outputs, 4) * 0.01, noise(outputs, 3).to_vec());
    let matrix = integers.mapv(|it| it as i16);
    let matrix = matrix.to_shape((outputs, integers.len() / outputs)).unwrap();
    let filters = integers * &scales.to_shape((outputs, 1, 1, 1)).unwrap();
    for (picture, signs) in [(picture, Signs::Any), (&picture.abs(), Signs::Rectified)] {
        let layer = Convolution::new(window, matrix.view(), &scales.to_vec(), &bias, signs);
        let found = layer.apply(picture.as_slice().unwrap(), [height, width], Activation::None);
        assert_near(&found, &convolve(picture, &filters, window), &bias, share);
    }
}

#[test]
fn a_convolution_is_its_definition() {
    for [height, width, channels, outputs, size, stride, padding] in [
        [1, 1, 1, 8, 1, 1, 0],
        [57, 1, 384, 24, 1, 1, 0],
        [9, 12, 3, 32, 3, 2, 1],
        [6, 5, 32, 5, 3, 2, 1],
        [7, 7, 10, 16, 5, 1, 2],
    ] {
        let picture = noise((height, width, channels), 1) * 30.0;
        for largest in [127.0, 2_047.0] {
            let integers = (noise((outputs, size, size, channels), 2) * largest).round();
            check_convolution(
                &picture,
                &integers,
                Window { size, stride, padding, channels },
                1e-4,
            );
        }
    }
}

#[test]
fn no_sum_overflows_when_the_window_is_the_filter() {
    for (size, channels) in [(1, 4), (1, 1_536), (3, 3), (3, 64)] {
        let window = Window { size, stride: 1, padding: 0, channels };
        for brightness in [1.0, -1.0, 0.0, 1e-12, 1e12] {
            let picture = Array3::from_elem((4, 4, channels), brightness);
            for weight in [2_047.0, 0.0] {
                let integers = Array4::from_elem((8, size, size, channels), weight);
                check_convolution(&picture, &integers, window, 2e-3);
            }
        }
    }
}

#[test]
fn rectified_inputs_are_right_to_half_a_step_of_all_16_bits() {
    let window = Window { size: 1, stride: 1, padding: 0, channels: 64 };
    let identity = Array2::<i16>::eye(64);
    let layer = Convolution::new(window, identity.view(), &[1.0; 64], &[0.0; 64], Signs::Rectified);
    let picture = noise(9 * 64, 1).mapv(|it| it.clamp(0.0, 1.0));
    let found = layer.apply(picture.as_slice().unwrap(), [3, 3], Activation::None);
    assert_within(&found, picture.mapv(f64::from), 0.5 / 65_532.0);
}

#[test]
fn seven_bit_weights_meet_inputs_that_are_right_to_half_a_step() {
    // The rows differ in size and in centre, and one is blank.
    let mut rows = noise((26, 50), 1) + noise((26, 1), 2) * 0.5;
    rows *= &(noise((26, 1), 3) * 100.0);
    rows.row_mut(3).fill(0.0);
    let identity = Array2::<i16>::eye(50) * 63;
    let layer = Dense::new(identity.view(), &[1.0 / 63.0; 50], &[0.5; 50]);
    let found = layer.apply(rows.as_slice().unwrap(), Activation::None);
    for (index, (found, row)) in found.chunks(50).zip(rows.rows()).enumerate() {
        // The first row is rounded twice over.
        let steps = if index == 0 { 250.0 * 250.0 } else { 254.0 };
        let range =
            row.fold(0.0_f32, |top, &it| top.max(it)) - row.fold(0.0_f32, |low, &it| low.min(it));
        assert_within(found, row.mapv(f64::from) + 0.5, f64::from(range) / steps * 0.501);
    }
}

#[test]
fn a_depthwise_convolution_is_one_with_no_weights_between_channels() {
    for [side, channels, size, stride] in [[1, 32, 3, 1], [7, 96, 5, 1], [14, 64, 3, 2]] {
        let window = Window { size, stride, padding: size / 2, channels };
        let (picture, weights) =
            (noise((side, side, channels), 1), noise((channels, size, size), 2));
        let full = Array4::from_shape_fn((channels, size, size, channels), |(to, y, x, from)| {
            if to == from { weights[[to, y, x]] } else { 0.0 }
        });
        let bias = noise(channels, 3).to_vec();
        let layer = Depthwise::new(window, weights.view(), &bias).unwrap();
        let found = layer.apply(picture.as_slice().unwrap(), [side; 2], Activation::None);
        assert_near(&found, &convolve(&picture, &full, window), &bias, 1e-6);
    }
}

#[test]
fn a_window_has_no_place_on_a_smaller_picture() {
    let window = Window { size: 3, stride: 2, padding: 0, channels: 2 };
    assert_eq!((window.places([2, 9]), window.places([3, 8])), (None, Some([1, 3])));
}

#[test]
fn the_activations_are_their_formulas() {
    let inputs = Array1::linspace(-8.0_f32, 8.0, 321);
    let applied = |activation: Activation| {
        let mut values = inputs.to_vec();
        activation.apply(&mut values);
        values
    };
    // Φ(x), by the midpoint rule.
    let normal = |x: f64| {
        let density = |at: i32| (-(x * (f64::from(at) + 0.5) / 2e3).powi(2) / 2.0).exp();
        0.5 + (0..2_000).map(density).sum::<f64>() * x / 2e3 / std::f64::consts::TAU.sqrt()
    };
    let exact = inputs.mapv(f64::from);
    assert_within(&applied(Activation::Relu), exact.mapv(|x| x.max(0.0)), 0.0);
    assert_within(&applied(Activation::Gelu), exact.mapv(|x| x * normal(x)), 3e-5);
}

#[test]
fn layer_norm_and_the_statistics_are_their_formulas() {
    for width in [5, 384] {
        let rows = noise((7, width), 1) * 20.0 + 50.0;
        let (values, exact) = (rows.as_slice().unwrap(), rows.mapv(f64::from));
        let (gain, bias) = (noise(width, 2), noise(width, 3));
        let centred = &exact - exact.mean_axis(Axis(1)).unwrap().insert_axis(Axis(1));
        let deviations = (exact.var_axis(Axis(1), 0.0) + 0.5).sqrt().insert_axis(Axis(1));
        let expected = centred / deviations * gain.mapv(f64::from) + bias.mapv(f64::from);
        let norm = LayerNorm { gain: gain.to_vec(), bias: bias.to_vec(), epsilon: 0.5 };
        assert_within(&norm.apply(values), expected, 1e-5);

        let means = channel_means(values, width);
        assert_within(&means, exact.mean_axis(Axis(0)).unwrap(), 1e-4);
        let distances = exact.std_axis(Axis(0), 0.0) * 7.0_f64.sqrt();
        assert_within(&channel_distances(values, &means), distances, 1e-4);
    }
}

fn plain_attention(tokens: &Array2<f32>, width: usize, heads: usize) -> Array2<f64> {
    let (tokens, size) = (tokens.mapv(f64::from), width / heads);
    let mut out = Array2::zeros((tokens.nrows(), width));
    for start in (0..width).step_by(size) {
        let [queries, keys, values] = [0, width, 2 * width]
            .map(|part| tokens.slice(s![.., part + start..part + start + size]));
        let mut weights = queries.dot(&keys.t()).exp();
        weights /= &weights.sum_axis(Axis(1)).insert_axis(Axis(1));
        out.slice_mut(s![.., start..start + size]).assign(&weights.dot(&values));
    }
    out
}

#[test]
fn attention_is_its_formula() {
    for (count, width, heads) in [(1, 2, 1), (30, 18, 3), (257, 128, 2)] {
        // The constant tokens make both products as large as they can be.
        let shape = (count, 3 * width);
        for tokens in [noise(shape, 1), Array2::ones(shape), Array2::zeros(shape)] {
            let found = self_attention(tokens.as_slice().unwrap(), width, heads);
            // With 257 tokens a value has 1,000 steps, and each of the weights is rounded too.
            assert_within(&found, plain_attention(&tokens, width, heads), 4e-3);
        }
    }
}

/// The checksum is not a known answer: it is there so that the native and the wasm run of this test,
/// on whatever processor, must agree with each other.
#[test]
fn every_processor_gives_the_same_bits() {
    let integers = |shape, largest: f32| (noise(shape, 2) * largest).mapv(|it| it as i16);
    let (small, bias) = (noise(96, 3).to_vec(), noise(96, 4).to_vec());
    let window = Window { size: 3, stride: 1, padding: 1, channels: 32 };
    let depthwise = Depthwise::new(window, noise((32, 3, 3), 5).view(), &bias[..32]).unwrap();
    let convolution =
        Convolution::new(window, integers((96, 288), 2e3).view(), &small, &bias, Signs::Any);
    let dense = Dense::new(integers((96, 96), 63.0).view(), &[0.003; 96], &bias);
    let norm = LayerNorm { gain: small.clone(), bias: bias.clone(), epsilon: 1e-6 };

    let values = depthwise.apply(&noise(7 * 7 * 32, 1).to_vec(), [7, 7], Activation::Relu);
    let values = norm.apply(&convolution.apply(&values, [7, 7], Activation::None));
    let values = self_attention(&dense.apply(&values, Activation::Gelu), 32, 2);
    let values = channel_distances(&values, &channel_means(&values, 32));
    assert_eq!(crc32fast::hash(bytemuck::cast_slice(&values)), 2_618_732_751);
}
