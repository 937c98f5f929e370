//! Every tuned loop. Each is tested against a plain one.

pub mod descent;
#[cfg(feature = "vision")]
pub mod integer;
#[cfg(feature = "vision")]
pub mod linear;
#[cfg(feature = "vision")]
pub mod network;
#[cfg(feature = "vision")]
mod widest;

/// Seeded values from −1 to 1, for tests.
#[cfg(all(test, feature = "vision"))]
pub fn noise<D: ndarray::Dimension>(
    shape: impl ndarray::ShapeBuilder<Dim = D>,
    seed: u64,
) -> ndarray::Array<f32, D> {
    let mut random = fastrand::Rng::with_seed(seed);
    ndarray::Array::from_shape_simple_fn(shape, || random.f32() * 2.0 - 1.0)
}
