//! Trains on a folder of labelled photos, and writes the model as one ONNX file.
//!
//!     cargo run --release --example folder_to_model -- photos model.onnx data/weights/fast-3.onnx
//!
//! Name the `sharp` weights after the `fast` ones to get `auto`, or no weights to get `pixels`.

use std::fs;

use whisker_classifier::{FeatureKind, Pipeline, read_folder};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, folder, out, weights @ ..] = &Vec::from_iter(std::env::args())[..] else {
        return Err("Usage: folder_to_model PHOTOS MODEL.onnx [FAST.onnx [SHARP.onnx]]".into());
    };
    let mut pipeline = match weights.first() {
        Some(fast) => Pipeline::new(FeatureKind::Fast, fs::read(fast)?)?,
        None => Pipeline::new(FeatureKind::Pixels, Vec::new())?,
    };
    if let Some(sharp) = weights.get(1) {
        pipeline = pipeline.or_also(FeatureKind::Sharp, fs::read(sharp)?)?;
    }

    let (paths, layout) = read_folder(folder)?;
    if let Some(question) = layout.question {
        return Err(format!("The folder can be read in more than one way. {question}").into());
    }
    let photos = pipeline.read_photos(&paths, &layout.readings[0]);
    for skipped in &photos.skipped {
        eprintln!("Skipped {}: {}", skipped.path.display(), skipped.reason);
    }

    let (model, report) = pipeline.train(&photos.examples)?;
    println!("Classes: {}", model.labels().join(", "));
    if let Some(accuracy) = report.held_out.unwrap_or(report.cross_validated).accuracy {
        println!("Right on {:.0}% of photos that it did not train on.", 100.0 * accuracy.value);
    }
    Ok(fs::write(out, pipeline.export(&model)?)?)
}
