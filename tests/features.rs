//! The features and the export, as far as they need no pretrained weights.
#![cfg(feature = "vision")]

use ndarray::{Array1, Array2};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;
use whisker_classifier::classifier::Classifier;
use whisker_classifier::classifier::export::{ExportError, ExportedModel, to_onnx};
use whisker_classifier::features::FeatureKind::{Fast, Pixels, Sharp};
use whisker_classifier::features::{Extractor, FeatureError, Precision, convert};
use whisker_classifier::photo::Picture;

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

fn noise(seed: u64) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..Pixels.length()).map(|_| random.u8(..)).collect()
}

fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.into()).collect()
}

fn lesson_file(w: &[f64], b: f64) -> Vec<u8> {
    let neuron = Classifier::from_lesson(Pixels, w, b).unwrap();
    to_onnx(&neuron, &names(&["non-cat", "cat"]), Pixels, &[]).unwrap()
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
    let other_tensors = Classifier::from_lesson(Fast, &[0.0; 1280], 0.0).unwrap().to_bytes();
    for kind in [Fast, Sharp] {
        for bytes in [&[][..], b"<!doctype html>", &other_tensors] {
            let converted = convert(kind, bytes, Precision::Served);
            assert!(matches!(converted, Err(FeatureError::WrongCheckpoint(_))));
            assert!(matches!(Extractor::new(kind, bytes), Err(FeatureError::DamagedWeights(_))));
        }
    }
}

#[test]
fn the_exported_lesson_is_the_sigmoid_of_its_neuron() {
    let w: Vec<f64> = noise(2).iter().map(|&byte| (f64::from(byte) - 127.5) * 2e-4).collect();
    let model = ExportedModel::load(&lesson_file(&w, 0.3)).unwrap();
    for square in (3..8).map(noise) {
        let z = w.iter().zip(&square).map(|(w, &x)| w * f64::from(x) / 255.0).sum::<f64>() + 0.3;
        let answer = model.classify(&Picture::from_rgb(64, 64, square).unwrap()).unwrap();
        assert!((f64::from(answer.probabilities[1]) - 1.0 / (1.0 + (-z).exp())).abs() < 1e-5);
        assert_eq!((answer.label, answer.unsure), (usize::from(z > 0.0), false));
    }
}

#[test]
fn the_export_answers_as_its_classifier_does() {
    let features = |square: &[u8]| square.iter().map(|&byte| f32::from(byte) / 255.0).collect();
    let mut references = Array2::zeros((3, Pixels.length()));
    for (seed, mut reference) in (0..).zip(references.rows_mut()) {
        let values: Array1<f32> = Array1::from_vec(features(&noise(seed)));
        let centred = &values - values.mean().unwrap();
        reference.assign(&(&centred / centred.dot(&centred).sqrt()));
    }
    let (weights, bias) = (&references * 0.05, Array1::from(vec![0.2, 0.0, -0.1]));
    let classifier = Classifier { weights, bias, references, neighbours: 2, threshold: 0.4 };
    let labels = names(&["2", "고양이", "a/\"b\""]);
    let model = ExportedModel::load(&to_onnx(&classifier, &labels, Pixels, &[]).unwrap()).unwrap();
    assert_eq!(model.labels(), labels);

    let black = vec![0; Pixels.length()];
    for (square, unsure) in [(noise(1), false), (noise(2), false), (noise(9), true), (black, true)]
    {
        let expected = classifier.answer(&features(&square)).unwrap();
        let found = model.classify(&Picture::from_rgb(64, 64, square).unwrap()).unwrap();
        assert_eq!((found.label, found.unsure), (expected.label, unsure));
        for (found, expected) in found.probabilities.iter().zip(expected.probabilities) {
            assert!((found - expected).abs() < 1e-4);
        }
    }
}

#[test]
fn a_model_that_does_not_fit_is_not_exported() {
    let neuron = Classifier::from_lesson(Pixels, &[0.0; 12288], 0.0).unwrap();
    let wrong_labels = ExportError::WrongLabels { classes: 2, labels: 1 };
    assert_eq!(to_onnx(&neuron, &names(&["cat"]), Pixels, &[]), Err(wrong_labels));
    let wrong_features = ExportError::WrongFeatures { kind: Fast, found: 12288 };
    assert_eq!(to_onnx(&neuron, &names(&["a", "b"]), Fast, &[]), Err(wrong_features));
    assert_eq!(Classifier::from_lesson(Fast, &[1e300; 1280], 0.0), Err(ExportError::NotFinite));
}

#[test]
fn a_cut_or_altered_export_is_refused() {
    let file = lesson_file(&[0.5; 12288], 0.0);
    let refuses = |bytes| matches!(ExportedModel::load(bytes), Err(ExportError::NotAnExport(_)));
    // The operators are at the start of the file and the metadata at its end.
    let places = (0..file.len()).filter(|&at| at < 900 || at % 997 == 0 || file.len() - at < 300);
    let mut random = fastrand::Rng::with_seed(4);
    for at in places {
        assert!(refuses(&file[..at]), "cut at {at}");
        let mut altered = file.clone();
        altered[at] ^= random.u8(1..);
        assert!(ExportedModel::load(&altered).is_err(), "altered at {at}");
    }
}
