use wasm_bindgen::prelude::*;

use super::arguments::{floats, whole};
use crate::lesson::{self, Examples, Subject};
use crate::wasm::convert::{JsResult, Thrown, from_js, to_js};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export type SplitName = "train" | "test";
export type Subject = "cat" | "dog" | "fish" | "house" | "flower" | "bird";
"#;

/// Training and test photos of two classes.
#[wasm_bindgen]
pub struct Dataset(pub(super) lesson::Dataset);

impl Dataset {
    pub(super) fn split(&self, name: &JsValue) -> JsResult<&Examples> {
        match name.as_string().as_deref() {
            Some("train") => Ok(self.0.train()),
            Some("test") => Ok(self.0.test()),
            _ => Err(Thrown::bad_argument(r#"The split must be "train" or "test"."#)),
        }
    }
}

#[wasm_bindgen]
impl Dataset {
    /// Reads a converted set, such as `catvnoncat.safetensors`.
    #[wasm_bindgen(js_name = fromBytes)]
    pub fn from_bytes(
        #[wasm_bindgen(unchecked_param_type = "Uint8Array | ArrayBuffer")] bytes: JsValue,
    ) -> JsResult<Dataset> {
        let buffer =
            bytes.dyn_ref::<js_sys::ArrayBuffer>().map(|buffer| js_sys::Uint8Array::new(buffer));
        let bytes = buffer.or_else(|| bytes.dyn_into().ok());
        let bytes = bytes.ok_or_else(|| Thrown::bad_argument("The set must be a Uint8Array."))?;
        Ok(Self(lesson::load_dataset(bytes.to_vec())?))
    }

    /// Seeded pictures of cats and other things: by default 209 and 50, of 64 × 64.
    pub fn drawn(
        train: Option<f64>,
        test: Option<f64>,
        side: Option<f64>,
        seed: Option<u32>,
    ) -> JsResult<Dataset> {
        Ok(Self(lesson::Dataset::drawn(
            whole("train", train.unwrap_or(209.0))?,
            whole("test", test.unwrap_or(50.0))?,
            whole("side", side.unwrap_or(64.0))?,
            seed.unwrap_or(1).into(),
        )?))
    }

    /// What `fromBytes` reads.
    #[wasm_bindgen(js_name = toBytes)]
    pub fn to_bytes(&self) -> JsResult<Vec<u8>> {
        Ok(self.0.to_bytes()?)
    }

    /// The same photos and labels, described by features: one photo's vector after another.
    #[wasm_bindgen(js_name = withFeatures)]
    pub fn with_features(&self, train: Vec<f32>, test: Vec<f32>) -> JsResult<Dataset> {
        Ok(Self(self.0.with_features(train, test)?))
    }

    /// The names of labels 0 and 1.
    #[wasm_bindgen(getter, unchecked_return_type = "[string, string]")]
    pub fn classes(&self) -> JsResult<JsValue> {
        to_js(self.0.classes())
    }

    #[wasm_bindgen(getter, js_name = photoShape)]
    #[wasm_bindgen(unchecked_return_type = "[height: number, width: number, channels: number]")]
    pub fn photo_shape(&self) -> JsResult<JsValue> {
        to_js(&self.0.photo_shape())
    }

    /// A checksum of the photos and labels, which tells one set from another.
    pub fn fingerprint(&self) -> JsResult<String> {
        Ok(format!("{:08x}", self.0.fingerprint()?))
    }

    /// Every photo's bytes, row by row, R, G, B.
    pub fn pixels(
        &self,
        #[wasm_bindgen(unchecked_param_type = "SplitName")] split: JsValue,
    ) -> JsResult<Vec<u8>> {
        Ok(self.split(&split)?.pixels()?.to_vec())
    }

    /// The course's Y.
    pub fn labels(
        &self,
        #[wasm_bindgen(unchecked_param_type = "SplitName")] split: JsValue,
    ) -> JsResult<Vec<u8>> {
        Ok(self.split(&split)?.labels().to_vec())
    }

    /// The course's X: flattened, divided by 255, with one example in each column.
    #[wasm_bindgen(unchecked_return_type = "Float64Array[]")]
    pub fn flattened(
        &self,
        #[wasm_bindgen(unchecked_param_type = "SplitName")] split: JsValue,
    ) -> JsResult<Vec<JsValue>> {
        Ok(self.split(&split)?.x().rows().into_iter().map(floats).collect())
    }
}

/// The course's name for `Dataset.fromBytes`.
#[wasm_bindgen]
pub fn load_dataset(
    #[wasm_bindgen(unchecked_param_type = "Uint8Array | ArrayBuffer")] bytes: JsValue,
) -> JsResult<Dataset> {
    Dataset::from_bytes(bytes)
}

#[wasm_bindgen(js_name = drawnSubjects, unchecked_return_type = "Subject[]")]
pub fn drawn_subjects() -> JsResult<JsValue> {
    to_js(&Subject::ALL)
}

/// One seeded picture of `side` × `side` RGB pixels.
#[wasm_bindgen(js_name = drawPicture)]
pub fn draw_picture(
    #[wasm_bindgen(unchecked_param_type = "Subject")] subject: JsValue,
    seed: u32,
    side: f64,
) -> JsResult<Vec<u8>> {
    Ok(lesson::draw_picture(from_js("The subject", subject)?, seed.into(), whole("side", side)?)?)
}
