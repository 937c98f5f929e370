//! The kernels against the definition of a convolution, in f64.

use ndarray::{Array, Array3, Array4, Dimension, ShapeBuilder, s};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use super::fixed_point::FixedPoint;
use super::{Depthwise, Full, Kernel, Rounded, Windows};

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

fn noise<D: Dimension>(shape: impl ShapeBuilder<Dim = D>, seed: u64) -> Array<f32, D> {
    let mut random = fastrand::Rng::with_seed(seed);
    Array::from_shape_simple_fn(shape, || random.f32() * 2.0 - 1.0)
}

/// `taps` is (output, row, column, channel). Gives each value, and the lengths of its two factors
/// multiplied, which is what errors scale with.
fn convolve(picture: &Array3<f32>, taps: &Array4<f32>, kernel: Kernel) -> Vec<(f64, f64)> {
    let ((height, width, channels), edge) = (picture.dim(), kernel.padding);
    let mut padded = Array3::zeros((height + 2 * edge, width + 2 * edge, channels));
    padded
        .slice_mut(s![edge..edge + height, edge..edge + width, ..])
        .assign(&picture.mapv(f64::from));
    let (size, stride, taps) = (kernel.size, kernel.stride, taps.mapv(f64::from));
    let mut out = Vec::new();
    for window in padded.windows_with_stride((size, size, channels), (stride, stride, 1)) {
        out.extend(taps.outer_iter().map(|filter| {
            ((&filter * &window).sum(), (filter.pow2().sum() * window.pow2().sum()).sqrt())
        }));
    }
    out
}

fn windows(picture: &Array3<f32>, kernel: Kernel) -> Windows<'_> {
    let (height, width, _) = picture.dim();
    Windows::new(picture.as_slice().unwrap(), [height, width], kernel).unwrap()
}

fn assert_near(found: &[f32], expected: &[(f64, f64)], bias: &[f32], floor: f32, share: f64) {
    assert_eq!(found.len(), expected.len());
    for ((&found, &(sum, size)), &bias) in found.iter().zip(expected).zip(bias.iter().cycle()) {
        let expected = (sum + f64::from(bias)).max(floor.into());
        let error = (f64::from(found) - expected).abs();
        assert!(error <= share * size + 1e-6, "{found} is not {expected}");
    }
}

fn check_product(picture: &Array3<f32>, taps: &Array4<f32>, scale: Option<f32>, kernel: Kernel) {
    let outputs = taps.dim().0;
    let (bias, scales) = (noise(outputs, 3).to_vec(), scale.map(|scale| vec![scale; outputs]));
    let runs = taps.to_shape((outputs, kernel.size, kernel.run())).unwrap();
    let product = FixedPoint::new(kernel, runs.view(), scales.as_deref(), &bias).unwrap();
    let float = Full::float(runs.view(), &scales.unwrap_or(vec![1.0; outputs]), &bias);
    let expected = convolve(picture, &(taps * scale.unwrap_or(1.0)), kernel);
    // Each factor is off by at most half a step a value, of some 45,000 in its length.
    let share = (taps.len() as f64 / outputs as f64).sqrt().max(2.0) / 45_000.0;
    for floor in [f32::MIN, 0.0] {
        assert_near(&float.apply(&windows(picture, kernel), floor), &expected, &bias, floor, 1e-5);
        assert_near(
            &product.apply(&windows(picture, kernel), floor),
            &expected,
            &bias,
            floor,
            share,
        );
    }
}

#[test]
fn a_product_is_its_convolution() {
    // Height, width, channels, outputs, size, stride, padding.
    for [height, width, channels, outputs, size, stride, padding] in [
        [1, 1, 1, 8, 1, 1, 0],
        [257, 1, 384, 24, 1, 1, 0],
        [9, 12, 3, 32, 3, 2, 1],
        [28, 14, 3, 8, 14, 14, 0],
        [7, 7, 10, 16, 5, 1, 2],
    ] {
        let kernel = Kernel { size, stride, padding, channels };
        let picture = noise((height, width, channels), 1) * 30.0;
        let taps = noise((outputs, size, size, channels), 2);
        check_product(&picture, &taps, None, kernel);
        check_product(&picture, &(taps * 127.0).round(), Some(0.01), kernel);
    }
}

#[test]
fn no_sum_overflows_when_the_window_is_the_filter() {
    for channels in [4, 8, 1536] {
        let kernel = Kernel::pointwise(channels);
        let brightness = [1.0, -1.0, 0.0, 1e-12, 1e12];
        let picture = Array3::from_shape_fn((5, 1, channels), |(row, ..)| brightness[row]);
        let taps = Array4::from_elem((8, 1, 1, channels), 127.0);
        check_product(&picture, &taps, None, kernel);
        check_product(&picture, &taps, Some(0.5), kernel);
        check_product(&picture, &(taps * 0.0), None, kernel);
    }
}

#[test]
fn a_depthwise_convolution_is_one_with_no_taps_between_channels() {
    for [side, channels, size, stride] in [[1, 32, 3, 1], [7, 96, 5, 1], [14, 64, 3, 2]] {
        let kernel = Kernel { size, stride, padding: size / 2, channels };
        let (picture, taps) = (noise((side, side, channels), 1), noise((channels, size, size), 2));
        let full = Array4::from_shape_fn((channels, size, size, channels), |(to, y, x, from)| {
            if to == from { taps[[to, y, x]] } else { 0.0 }
        });
        let bias = noise(channels, 3).to_vec();
        let found =
            Depthwise::new(taps.view(), &bias).unwrap().apply(&windows(&picture, kernel), 0.0);
        assert_near(&found, &convolve(&picture, &full, kernel), &bias, 0.0, 1e-6);
    }
}

#[test]
fn a_picture_that_does_not_suit_the_kernel_has_no_windows() {
    let kernel = Kernel { size: 3, stride: 1, padding: 0, channels: 2 };
    assert!(Windows::new(&[0.0; 8], [2, 2], kernel).is_none());
    assert!(Windows::new(&[0.0; 27], [3, 3], kernel).is_none());
}

#[test]
fn a_rounded_matrix_multiplies_as_the_matrix_does() {
    for (rows, depth, columns) in [(1, 1, 1), (3, 2_501, 13), (130, 30, 8)] {
        let (mut a, b) = (noise((rows, depth), 1), noise((columns, depth), 2).reversed_axes());
        a.row_mut(0).mapv_inplace(|value| value * 1e-6);
        let (found, expected) = (Rounded::new(b.view()).after(a.view()), a.dot(&b));
        for (found, expected) in found.rows().into_iter().zip(expected.rows()) {
            let error = (&found - &expected).pow2().sum().sqrt();
            assert!(error < 1e-3 * expected.pow2().sum().sqrt(), "{found} is not {expected}");
        }
    }
}
