//! The export, as far as it needs no pretrained weights.

use ndarray::{Array2, array};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use super::{ExportError, ExportedModel};
use crate::classifier::{ClassifierError, Model};
use crate::features::FeatureKind::{Fast, Pixels};
use crate::photo::Picture;

fn noise(seed: u64) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..Pixels.length()).map(|_| random.u8(..)).collect()
}

fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.into()).collect()
}

fn lesson_file(w: &[f64], b: f64) -> Vec<u8> {
    Model::from_lesson(Pixels, w, b).unwrap().to_onnx(&[]).unwrap()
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
fn the_export_answers_as_its_model_does_and_keeps_its_threshold() {
    let features =
        |square: &[u8]| Vec::from_iter(square.iter().map(|&byte| f32::from(byte) / 255.0));
    let weights = Vec::from_iter((0..3).flat_map(|seed| features(&noise(seed))));
    let model = Model {
        labels: names(&["2", "고양이", "a/\"b\""]),
        kinds: vec![Pixels],
        weights: (Array2::from_shape_vec((3, Pixels.length()), weights).unwrap() - 0.5) * 0.002,
        bias: array![0.2, 0.0, -0.1],
        label_noise: 0.03,
        familiarity: None,
        threshold: 0.6,
    };
    let exported = ExportedModel::load(&model.to_onnx(&[]).unwrap()).unwrap();
    assert_eq!(exported.labels(), model.labels());

    for (square, torn) in [(noise(1), false), (noise(2), false), (noise(9), true)] {
        let expected = model.answer(&features(&square)).unwrap();
        let found = exported.classify(&Picture::from_rgb(64, 64, square).unwrap()).unwrap();
        assert_eq!((found.label, found.unsure, found.torn), (expected.label, torn, torn));
        for (found, expected) in found.probabilities.iter().zip(expected.probabilities) {
            assert!((found - expected).abs() < 1e-4);
        }
    }
}

#[test]
fn a_model_that_does_not_fit_is_refused() {
    let neuron = Model::from_lesson(Pixels, &[0.0; 12288], 0.0).unwrap();
    let wrong_names = ClassifierError::WrongNames { classes: 2, names: 1 };
    assert_eq!(neuron.with_labels(names(&["cat"])), Err(wrong_names));
    let wrong_features = ExportError::WrongFeatures { kind: Fast, found: 12288 };
    assert_eq!(Model::from_lesson(Fast, &[0.0; 12288], 0.0), Err(wrong_features));
    assert_eq!(Model::from_lesson(Fast, &[1e300; 1280], 0.0), Err(ExportError::NotFinite));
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
