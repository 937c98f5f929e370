//! Compiles the relaxed SIMD module, and tells the tests whether the course set is present.

use std::env;
use std::process::Command;

const COURSE_SET: &str = "data/catvnoncat.safetensors";

fn main() {
    let is_wasm = env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32");
    if is_wasm && env::var_os("CARGO_FEATURE_VISION").is_some() {
        compile_relaxed_simd();
    }
    look_for_course_set();
}

fn compile_relaxed_simd() {
    let variable = |name| env::var_os(name).expect("Cargo sets it");
    let status = Command::new(variable("RUSTC"))
        .arg("src/kernels/integer/relaxed_simd.rs")
        .args(["--edition=2024", "--crate-type=cdylib", "--target=wasm32-unknown-unknown"])
        .args(["-Copt-level=3", "-Cstrip=symbols", "-Ctarget-feature=+simd128,+relaxed-simd"])
        // With a stack of no size, any use of it would trap before it could harm the main module.
        .args(["-Clink-arg=--import-memory", "-Clink-arg=-zstack-size=0", "--out-dir"])
        .arg(variable("OUT_DIR"))
        .status();
    assert!(status.is_ok_and(|it| it.success()), "The relaxed SIMD module did not compile.");
    println!("cargo::rerun-if-changed=src/kernels/integer");
}

/// Without it, the tests that need it report a skip.
fn look_for_course_set() {
    if std::path::Path::new(COURSE_SET).exists() {
        println!("cargo::rustc-cfg=course_set");
        println!("cargo::rerun-if-changed={COURSE_SET}");
    } else if std::path::Path::new("data").exists() {
        // Watching the missing file itself would rebuild the crate every time.
        println!("cargo::rerun-if-changed=data");
    }
}
