//! The features, as far as they need no pretrained weights.

use super::FeatureKind::{Fast, Pixels, Sharp};
use super::{Extractor, FeatureError, Precision, convert};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

fn noise(seed: u64) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..Pixels.length()).map(|_| random.u8(..)).collect()
}

#[test]
fn pixels_are_the_bytes_over_255() {
    let square = noise(1);
    let expected: Vec<f32> = square.iter().map(|&byte| f32::from(byte) / 255.0).collect();
    let found = Extractor::new(Pixels, &[]).unwrap().extract(&square).unwrap();
    assert_eq!(found.len(), expected.len());
    assert!(found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-7));
}

#[test]
fn a_square_of_another_size_is_refused_with_both_numbers() {
    let error = Extractor::new(Pixels, &[]).unwrap().extract(&[0; 64 * 64 * 4]).unwrap_err();
    assert_eq!(
        error.to_string(),
        "The pixels features take 64×64 RGB pixels, which is 12288 bytes, not 16384."
    );
}

#[test]
fn other_files_are_not_taken_for_weights() {
    let other_tensors = [&2_u64.to_le_bytes()[..], b"{}"].concat();
    for kind in [Fast, Sharp] {
        for bytes in [&[][..], b"<!doctype html>", &other_tensors] {
            let converted = convert(kind, bytes, Precision::Served);
            assert!(matches!(converted, Err(FeatureError::WrongCheckpoint(_))));
            assert!(matches!(Extractor::new(kind, bytes), Err(FeatureError::DamagedWeights(_))));
        }
    }
}
