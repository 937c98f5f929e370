//! Times an exported model natively, for `bench/interfaces.bench.ts`.
//!
//!     time_export MODEL.onnx WIDTH HEIGHT ANSWERS
//!
//! Prints the milliseconds that loading took, then those of each answer.

use std::time::Instant;

use whisker_classifier::{ExportedModel, Picture};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, path, width, height, answers] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("Usage: time_export MODEL.onnx WIDTH HEIGHT ANSWERS".into());
    };
    let (width, height): (u32, u32) = (width.parse()?, height.parse()?);
    let rgb = (0..width * height * 3).map(|at| (at % 251) as u8).collect();
    let (file, picture) = (std::fs::read(path)?, Picture::from_rgb(width, height, rgb)?);

    let start = Instant::now();
    let model = ExportedModel::load(&file)?;
    println!("{}", start.elapsed().as_secs_f64() * 1e3);
    for _ in 0..answers.parse::<usize>()? {
        let start = Instant::now();
        model.classify(&picture)?;
        println!("{}", start.elapsed().as_secs_f64() * 1e3);
    }
    Ok(())
}
