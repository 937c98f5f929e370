//! Prints each photo's id, and a checksum of what a network is shown of it, or why it is refused.
//!
//!     cargo run --example photo_ids -- PHOTO...

use whisker_classifier::photo::{Picture, PictureError, StoredCopy};

fn describe(file: &[u8]) -> Result<String, PictureError> {
    let square = Picture::decode(file)?.square(224);
    Ok(format!("{} {}", StoredCopy::of_file(file)?.id(), crc32fast::hash(square.rgb())))
}

fn main() -> std::io::Result<()> {
    for path in std::env::args().skip(1) {
        println!("{}", describe(&std::fs::read(path)?).unwrap_or_else(|error| error.to_string()));
    }
    Ok(())
}
