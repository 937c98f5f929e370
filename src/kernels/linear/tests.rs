//! The products against ndarray's own.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use super::{Packed, Rounded, gram, product};
use crate::kernels::noise;

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

#[test]
fn float_products_are_the_matrix_product() {
    for (rows, depth, columns) in [(1, 1, 1), (3, 70, 13), (200, 30, 8)] {
        let (a, b) = (noise((rows, depth), 1), noise((columns, depth), 2).reversed_axes());
        for (found, expected) in [
            (product(a.view(), b.view()), a.dot(&b)),
            (Packed::new(b.view()).after(a.view()), a.dot(&b)),
            (gram(a.view()), a.dot(&a.t())),
        ] {
            assert!((found - expected).abs().iter().all(|&error| error < 1e-4));
        }
    }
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
