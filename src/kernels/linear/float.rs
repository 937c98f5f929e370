//! Matrix products for `ndarray`, which has no SIMD kernel for wasm, on rten's.

use ndarray::{Array2, ArrayView2, s};
use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_tensor::Matrix;

/// Rows of a Gram matrix that are computed together.
const BAND: usize = 96;

/// a·b. Either may be a transposed view.
pub fn product(a: ArrayView2<f32>, b: ArrayView2<f32>) -> Array2<f32> {
    with_matrix(b, |b| multiply(a, GemmInputB::Unpacked(b)))
}

/// rows·rowsᵀ, of which only one triangle is computed.
pub fn gram(rows: ArrayView2<f32>) -> Array2<f32> {
    let rows = rows.as_standard_layout();
    let count = rows.nrows();
    let mut gram = Array2::zeros((count, count));
    for start in (0..count).step_by(BAND) {
        let end = count.min(start + BAND);
        let band = product(rows.slice(s![start.., ..]), rows.slice(s![start..end, ..]).t());
        gram.slice_mut(s![start.., start..end]).assign(&band);
        gram.slice_mut(s![start..end, start..]).assign(&band.t());
    }
    gram
}

/// A right-hand factor, laid out once for many products.
pub struct Packed(PackedBMatrix<f32>);

impl Packed {
    pub fn new(b: ArrayView2<f32>) -> Self {
        Self(with_matrix(b, |b| GemmExecutor::<f32>::new().prepack_b(b)))
    }

    /// a·self.
    pub fn after(&self, a: ArrayView2<f32>) -> Array2<f32> {
        multiply(a, GemmInputB::Packed(&self.0))
    }
}

fn multiply(a: ArrayView2<f32>, b: GemmInputB<f32>) -> Array2<f32> {
    let shape = (a.nrows(), b.cols());
    let mut out = vec![0.0; shape.0 * shape.1];
    with_matrix(a, |a| {
        GemmExecutor::new().gemm(&mut out, GemmInputA::Unpacked(a), b, GemmOptions::default())
    })
    .expect("the factors' shapes agree");
    Array2::from_shape_vec(shape, out).expect("the product has this shape")
}

/// Lends a view to rten, copying it only if it has gaps.
fn with_matrix<T>(view: ArrayView2<f32>, work: impl FnOnce(Matrix<f32>) -> T) -> T {
    let (rows, columns) = view.dim();
    match view.t().to_slice() {
        Some(values) => work(Matrix::from_data([columns, rows], values).transposed()),
        None => {
            let whole = view.as_standard_layout();
            work(Matrix::from_data([rows, columns], whole.as_slice().expect("it has no gaps")))
        }
    }
}
