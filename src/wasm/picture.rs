//! Photo files and pictures, for the page's photo workers.

use wasm_bindgen::prelude::*;

use super::convert::JsResult;
use crate::photo as picture;
use crate::photo::fingerprint::Fingerprint;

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

/// Gathers the RGBA rows of a photo, from top to bottom, into a picture.
#[wasm_bindgen]
pub struct Intake(picture::Intake);

#[wasm_bindgen]
impl Intake {
    #[wasm_bindgen(constructor)]
    pub fn new(width: u32, height: u32) -> JsResult<Intake> {
        Ok(Self(picture::Intake::new(width, height)?))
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
pub struct Picture(pub(super) picture::Picture);

#[wasm_bindgen]
impl Picture {
    #[wasm_bindgen(constructor)]
    pub fn new(width: u32, height: u32, rgb: Vec<u8>) -> JsResult<Picture> {
        Ok(Self(picture::Picture::from_rgb(width, height, rgb)?))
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
