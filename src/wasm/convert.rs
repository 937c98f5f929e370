//! Values and errors on their way across the JavaScript boundary.

use std::fmt::Display;

use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
/** What every function throws. `kind` is stable; the message is for people. */
export interface WhiskerError extends Error { name: "WhiskerError"; kind: string }
"#;

/// A real `Error` with a stable `kind`, which `?` makes from any of the crate's errors.
pub struct Thrown(js_sys::Error);

pub type JsResult<T> = Result<T, Thrown>;

impl Thrown {
    pub fn new(kind: &str, message: &str) -> Self {
        let error = js_sys::Error::new(message);
        error.set_name("WhiskerError");
        // Setting a property of a fresh object cannot fail.
        let _ = js_sys::Reflect::set(&error, &"kind".into(), &kind.into());
        Self(error)
    }

    pub fn bad_argument(message: impl Display) -> Self {
        Self::new("BadArgument", &message.to_string())
    }
}

/// The crate's errors derive `strum::AsRefStr`, which names the variant.
impl<E: Display + AsRef<str>> From<E> for Thrown {
    fn from(error: E) -> Self {
        Self::new(error.as_ref(), &format!("{error}"))
    }
}

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        thrown.0.into()
    }
}

/// Reads the argument called `name`.
#[cfg(any(feature = "trainer", feature = "vision"))]
pub fn from_js<T: serde::de::DeserializeOwned>(name: &str, value: JsValue) -> JsResult<T> {
    serde_wasm_bindgen::from_value(value)
        .map_err(|error| Thrown::bad_argument(format!("{name} is not valid. {error}")))
}

pub fn to_js(value: &impl Serialize) -> JsResult<JsValue> {
    serde_wasm_bindgen::to_value(value).map_err(Thrown::bad_argument)
}
