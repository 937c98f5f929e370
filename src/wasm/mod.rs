//! The only code that knows JavaScript. It converts and delegates.

#[cfg(feature = "vision")]
mod classifier;
mod convert;
#[cfg(feature = "vision")]
mod export;
#[cfg(feature = "vision")]
mod features;
#[cfg(feature = "hdf5")]
mod hdf5;
#[cfg(feature = "vision")]
mod layout;
#[cfg(feature = "trainer")]
mod lesson;
#[cfg(feature = "vision")]
mod picture;
#[cfg(feature = "vision")]
mod pile;
#[cfg(feature = "vision")]
pub mod relaxed_simd;

/// JavaScript's own parser, which spares the first screen a download of 35 kB.
pub fn parse_json<T: serde::de::DeserializeOwned>(text: &str) -> Option<T> {
    serde_wasm_bindgen::from_value(js_sys::JSON::parse(text).ok()?).ok()
}

pub fn log(line: &str) {
    web_sys::console::log_1(&line.into());
}
