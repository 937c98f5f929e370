//! Prints each photo's id, and a checksum of what a network is shown of it, or why it is refused.
//!
//!     cargo run --example photo_ids -- PHOTO...

use whisker_classifier::{Error, FeatureKind, Picture, Pipeline};

fn describe(file: &[u8]) -> Result<String, Error> {
    let features = Pipeline::new(FeatureKind::Pixels, Vec::new())?.features(file)?;
    let square = Picture::decode(file)?.square(224);
    Ok(format!("{} {}", features.id(), crc32fast::hash(square.rgb())))
}

fn main() -> std::io::Result<()> {
    for path in std::env::args().skip(1) {
        println!("{}", describe(&std::fs::read(path)?).unwrap_or_else(|error| error.to_string()));
    }
    Ok(())
}
