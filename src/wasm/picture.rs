//! Photo files and pictures, for the page's photo workers.

use wasm_bindgen::prelude::*;

use super::convert::{JsResult, to_js};
use crate::photo::{self as picture, Keep};

/// A whole file of a known format, within the size limit. The constructor throws for any other.
#[wasm_bindgen]
pub struct PhotoFile(picture::PhotoFile);

#[wasm_bindgen]
impl PhotoFile {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: Vec<u8>) -> JsResult<PhotoFile> {
        Ok(Self(picture::PhotoFile::inspect(bytes)?))
    }

    #[wasm_bindgen(
        getter,
        unchecked_return_type = r#""JPEG" | "PNG" | "WebP" | "GIF" | "BMP" | "AVIF" | "TIFF" | "HEIC""#
    )]
    pub fn format(&self) -> String {
        self.0.format.to_string()
    }

    #[wasm_bindgen(getter)]
    pub fn width(&self) -> u32 {
        self.0.width
    }

    #[wasm_bindgen(getter)]
    pub fn height(&self) -> u32 {
        self.0.height
    }

    #[wasm_bindgen(getter)]
    pub fn orientation(&self) -> u32 {
        self.0.orientation
    }

    #[wasm_bindgen(getter, js_name = isOwnCopy)]
    pub fn is_own_copy(&self) -> bool {
        self.0.is_own_copy()
    }

    /// The picture of an ordinary JPEG. Anything else is for another decoder.
    pub fn decode(&self) -> Option<Picture> {
        self.0.decode().map(Picture)
    }

    /// What to give that decoder.
    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn bytes(&self) -> js_sys::Uint8Array {
        self.0.bytes[..].into()
    }
}

/// Gathers the RGBA rows of `region`, from top to bottom, into a picture.
#[wasm_bindgen]
pub struct Intake(picture::Intake);

#[wasm_bindgen]
impl Intake {
    #[wasm_bindgen(constructor)]
    pub fn new(width: u32, height: u32, keep_shape: bool) -> JsResult<Intake> {
        let keep = if keep_shape { Keep::Shape } else { Keep::Square };
        Ok(Self(picture::Intake::new(width, height, keep)?))
    }

    #[wasm_bindgen(
        getter,
        unchecked_return_type = "{ left: number; top: number; width: number; height: number }"
    )]
    pub fn region(&self) -> JsResult<JsValue> {
        to_js(&self.0.region())
    }

    #[wasm_bindgen(js_name = pushRows)]
    pub fn push_rows(&mut self, rgba: &[u8]) -> JsResult<()> {
        Ok(self.0.push_rows(rgba)?)
    }

    /// The upright picture in sRGB. An empty profile means sRGB already. This frees the intake.
    pub fn finish(self, orientation: u32, icc_profile: &[u8]) -> JsResult<Picture> {
        Ok(Picture(self.0.finish()?.upright(orientation).into_srgb(icc_profile)))
    }
}

/// 8-bit RGB, row by row.
#[wasm_bindgen]
pub struct Picture(picture::Picture);

#[wasm_bindgen]
impl Picture {
    #[wasm_bindgen(constructor)]
    pub fn new(width: u32, height: u32, rgb: Vec<u8>) -> JsResult<Picture> {
        Ok(Self(picture::Picture::from_rgb(width, height, rgb)?))
    }

    /// The RGB bytes of the centre square, resized to `side`×`side`.
    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn square(&self, side: u16) -> JsResult<Vec<u8>> {
        picture::check_size(side.into(), side.into())?;
        Ok(self.0.square(side.into()).into_rgb())
    }

    /// The small JPEG that a project stores.
    #[wasm_bindgen(js_name = toCopy, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn to_copy(&self) -> Vec<u8> {
        self.0.to_copy()
    }

    /// The bytes by which near-duplicates are found. Take them from the stored copy's picture.
    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn fingerprint(&self) -> Vec<u8> {
        picture::Fingerprint::of(&self.0).to_bytes()
    }
}

/// Stored fingerprints of another version must be computed again.
#[wasm_bindgen(js_name = fingerprintVersion)]
pub fn fingerprint_version() -> String {
    picture::Fingerprint::VERSION.into()
}
