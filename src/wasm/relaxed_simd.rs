//! Starts the module that `src/kernels/integer/relaxed_simd.rs` compiles to, on this one's memory.

use js_sys::{Object, Reflect, Uint8Array, WebAssembly};
use wasm_bindgen::prelude::*;

use crate::kernels::integer::Product;

const MODULE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/relaxed_simd.wasm"));

#[wasm_bindgen]
extern "C" {
    type Exports;

    #[wasm_bindgen(method)]
    fn compute(this: &Exports, product: *const Product);
}

thread_local! {
    static EXPORTS: Option<Exports> = start().ok();
}

/// Fails in an engine that lacks relaxed SIMD.
fn start() -> Result<Exports, JsValue> {
    let module = WebAssembly::Module::new(&Uint8Array::from(MODULE))?;
    let (imports, env) = (Object::new(), Object::new());
    Reflect::set(&env, &"memory".into(), &wasm_bindgen::memory())?;
    Reflect::set(&imports, &"env".into(), &env)?;
    Ok(WebAssembly::Instance::new(&module, &imports)?.exports().unchecked_into())
}

pub fn is_available() -> bool {
    EXPORTS.with(Option::is_some)
}

/// # Safety
/// As for [`Product::compute`].
pub unsafe fn compute(product: &Product) {
    EXPORTS.with(|exports| exports.as_ref().expect("it is available").compute(product));
}
