//! Photo files and pictures, for the page's photo workers.

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::convert::{JsResult, to_js};
use crate::photo::fingerprint::Fingerprint;
use crate::photo::formats::heif::Heif;
use crate::photo::{self as picture, ColourSpace, Colours, Format, PixelLayout};

/// A file that `Picture.decode` refuses with the kind `NeedsDecoder`.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct HeifInfo {
    format: Format,
    pixels: u32,
    /// Its colours need no conversion.
    is_srgb: bool,
    /// Known for AVIF only.
    has_alpha: bool,
}

#[wasm_bindgen(js_name = heifInfo, unchecked_return_type = "HeifInfo")]
pub fn heif_info(file: &[u8]) -> JsResult<JsValue> {
    let Heif { format, pixels, colour_space, has_alpha, .. } = Heif::read(file)?;
    to_js(&HeifInfo { format, pixels, is_srgb: colour_space == ColourSpace::Srgb, has_alpha })
}

/// Gathers RGB or RGBA rows from a decoder in JavaScript, from top to bottom, into a picture.
#[wasm_bindgen]
pub struct Rows(picture::Rows);

#[wasm_bindgen]
impl Rows {
    #[wasm_bindgen(constructor)]
    pub fn new(width: u32, height: u32, has_alpha: bool) -> JsResult<Rows> {
        Ok(Self(picture::Rows::new(width, height, PixelLayout::bytes(Colours::Rgb, has_alpha))?))
    }

    pub fn push(&mut self, rows: &[u8]) {
        self.0.push(rows);
    }

    /// The picture of rows that were upright and in sRGB. This frees the rows.
    pub fn finish(self) -> JsResult<Picture> {
        Ok(Picture(self.0.finish(&ColourSpace::Srgb)?))
    }

    /// The picture of rows in the colours of this HEIC or AVIF file. This frees the rows.
    #[wasm_bindgen(js_name = finishHeif)]
    pub fn finish_heif(self, file: &[u8], is_upright: bool) -> JsResult<Picture> {
        let Heif { colour_space, turns, .. } = Heif::read(file)?;
        let turns = turns.into_iter().filter(|_| !is_upright);
        Ok(Picture(turns.fold(self.0.finish(&colour_space)?, picture::Picture::upright)))
    }
}

/// 8-bit RGB, row by row.
#[wasm_bindgen]
pub struct Picture(pub(super) picture::Picture);

#[wasm_bindgen]
impl Picture {
    #[wasm_bindgen(constructor)]
    pub fn new(width: u32, height: u32, rgb: Vec<u8>) -> JsResult<Picture> {
        Ok(Self(picture::Picture::from_rgb(width, height, rgb)?))
    }

    /// The upright sRGB picture in a file. HEIC and AVIF are refused with the kind `NeedsDecoder`.
    pub fn decode(file: &[u8]) -> JsResult<Picture> {
        Ok(Self(picture::Picture::decode(file)?))
    }

    /// The RGB bytes of the whole frame, squashed to `side`×`side`.
    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn square(&self, side: u16) -> JsResult<Vec<u8>> {
        picture::check_size(side.into(), side.into())?;
        Ok(self.0.square(side.into()).into_rgb())
    }

    /// The bytes by which near-duplicates are found. Take them from the stored copy's picture.
    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn fingerprint(&self) -> Vec<u8> {
        Fingerprint::of(&self.0).to_bytes()
    }
}

/// Stored fingerprints of another version must be computed again.
#[wasm_bindgen(js_name = fingerprintVersion)]
pub fn fingerprint_version() -> String {
    Fingerprint::VERSION.into()
}

/// A photo as it is stored and trained on: the whole frame, as a small JPEG with no metadata.
#[wasm_bindgen]
pub struct StoredCopy(picture::StoredCopy);

#[wasm_bindgen]
impl StoredCopy {
    #[wasm_bindgen(js_name = ofFile)]
    pub fn of_file(bytes: &[u8]) -> JsResult<StoredCopy> {
        Ok(Self(picture::StoredCopy::of_file(bytes)?))
    }

    #[wasm_bindgen(js_name = ofPicture)]
    pub fn of_picture(picture: &Picture) -> StoredCopy {
        Self(picture::StoredCopy::of_picture(&picture.0))
    }

    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn jpeg(&self) -> js_sys::Uint8Array {
        self.0.jpeg().into()
    }

    /// The first 128 bits of the JPEG's SHA-256, in hexadecimal.
    pub fn id(&self) -> String {
        self.0.id()
    }

    /// What training features come from. This frees the copy.
    #[wasm_bindgen(js_name = intoPicture)]
    pub fn into_picture(self) -> Picture {
        Picture(self.0.into_picture())
    }
}
