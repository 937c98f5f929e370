//! Tells the tests whether the course set is present, so that they can report a skip without it.

const COURSE_SET: &str = "data/catvnoncat.safetensors";

fn main() {
    if std::path::Path::new(COURSE_SET).exists() {
        println!("cargo::rustc-cfg=course_set");
        println!("cargo::rerun-if-changed={COURSE_SET}");
    } else if std::path::Path::new("data").exists() {
        // Watching the missing file itself would rebuild the crate every time.
        println!("cargo::rerun-if-changed=data");
    }
}
