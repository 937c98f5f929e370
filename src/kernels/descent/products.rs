//! The dot product of every example with every other. For photos it is exact.

use bytemuck::cast;
use wide::{f64x2, i16x8, i32x4, i64x2};

use super::symmetric::{PANEL, Symmetric};
use super::{dot, tail, widen};
use crate::dataset::{Examples, PIXEL_MAX, Values};

/// Vectors of each row that are packed at a time. They stay in the cache, and their sums in `i32`.
const STRIP: usize = 128;

/// A way of storing values, and its fastest multiply-and-add.
trait Stored: Copy + Default {
    type Vector: Copy + Default;
    type Sum: Copy + Default;
    const LANES: usize;
    /// Sixteen values fill two vectors or more.
    fn pack(values: &[Self; 16]) -> impl IntoIterator<Item = Self::Vector>;
    fn multiply_add(sum: Self::Sum, left: Self::Vector, right: Self::Vector) -> Self::Sum;
    fn totals(sums: [Self::Sum; 2]) -> f64x2;
}

impl Stored for u8 {
    type Vector = i16x8;
    type Sum = i32x4;
    const LANES: usize = 8;

    #[inline(always)]
    fn pack(values: &[u8; 16]) -> impl IntoIterator<Item = i16x8> {
        widen((*values).into())
    }

    #[inline(always)]
    fn multiply_add(sum: i32x4, left: i16x8, right: i16x8) -> i32x4 {
        sum + left.dot(right)
    }

    #[inline(always)]
    fn totals([first, second]: [i32x4; 2]) -> f64x2 {
        let halves = first.interleave_low(second) + first.interleave_high(second);
        let halves: i64x2 = cast(halves);
        f64x2::from_i32x4_lower2(
            cast::<_, i32x4>(halves) + cast::<_, i32x4>(halves.interleave_high(halves)),
        )
    }
}

impl Stored for f32 {
    type Vector = f64x2;
    type Sum = f64x2;
    const LANES: usize = 2;

    #[inline(always)]
    fn pack(values: &[f32; 16]) -> impl IntoIterator<Item = f64x2> {
        cast::<_, [f64x2; 8]>(values.map(f64::from))
    }

    #[inline(always)]
    fn multiply_add(sum: f64x2, left: f64x2, right: f64x2) -> f64x2 {
        sum + left * right
    }

    #[inline(always)]
    fn totals([first, second]: [f64x2; 2]) -> f64x2 {
        first.interleave_low(second) + first.interleave_high(second)
    }
}

/// One strip of two rows, interleaved.
type RowPair<T> = [[<T as Stored>::Vector; 2]; STRIP];

/// Packs the strip from `start` of every row, with zeros up to whole vectors and whole panels.
#[inline(never)]
fn pack_strip<T: Stored>(
    values: &[T],
    examples: &Examples,
    start: usize,
    out: &mut Vec<RowPair<T>>,
) {
    let (count, width) = (examples.count(), examples.width());
    if start + STRIP * T::LANES > width {
        out.clear();
    }
    out.resize(count.next_multiple_of(PANEL) / 2, [Default::default(); STRIP]);
    for (row, values) in values.chunks(width).take(count).enumerate() {
        let strip = &values[start..width.min(start + STRIP * T::LANES)];
        let last = (!strip.len().is_multiple_of(16)).then(|| tail(strip));
        let mut places = out[row / 2].chunks_exact_mut(16 / T::LANES);
        let mut put = |values: &[T; 16]| {
            for (pair, vector) in places.next().unwrap_or_default().iter_mut().zip(T::pack(values))
            {
                pair[row % 2] = vector;
            }
        };
        strip.as_chunks().0.iter().for_each(&mut put);
        last.iter().for_each(put);
    }
}

/// Four rows against two. Eight sums are as many as stay in registers.
#[inline(never)]
fn tile<T: Stored>(panel: &[RowPair<T>; 2], columns: &RowPair<T>) -> [f64x2; PANEL] {
    let mut sums = [[T::Sum::default(); 2]; PANEL];
    for step in 0..STRIP {
        for row in 0..PANEL {
            for column in 0..2 {
                let (left, right) = (panel[row / 2][step][row % 2], columns[step][column]);
                sums[row][column] = T::multiply_add(sums[row][column], left, right);
            }
        }
    }
    sums.map(T::totals)
}

type Sink<'a> = &'a mut dyn FnMut(usize, usize, [f64x2; PANEL]);

/// Gives `add` each strip's share of each (panel, tile). With no `columns`, the rows meet
/// themselves, up to the diagonal.
fn tiles<T: Stored>(rows: (&[T], &Examples), columns: Option<(&[T], &Examples)>, add: Sink) {
    let (mut packed_rows, mut packed_columns) = (Vec::new(), Vec::new());
    for start in (0..rows.1.width()).step_by(STRIP * T::LANES) {
        pack_strip(rows.0, rows.1, start, &mut packed_rows);
        if let Some((values, examples)) = columns {
            pack_strip(values, examples, start, &mut packed_columns);
        }
        for (index, panel) in packed_rows.as_chunks().0.iter().enumerate() {
            let pairs =
                if columns.is_some() { &packed_columns } else { &packed_rows[..2 * index + 2] };
            for (pair, columns) in pairs.iter().enumerate() {
                add(index, pair, tile::<T>(panel, columns));
            }
        }
    }
}

/// Runs [`tiles`] on either kind of values, and returns what the sums must be divided by.
fn products(rows: &Examples, columns: Option<&Examples>, add: Sink) -> f64 {
    match (rows.values(), columns.unwrap_or(rows).values()) {
        (Values::Pixels(left), Values::Pixels(right)) => {
            tiles((left, rows), columns.map(|columns| (&right[..], columns)), add);
            PIXEL_MAX * PIXEL_MAX
        }
        (Values::Features(left), Values::Features(right)) => {
            tiles((left, rows), columns.map(|columns| (&right[..], columns)), add);
            1.0
        }
        _ => unreachable!("both splits of a Dataset are stored alike"),
    }
}

/// K = XᵀX
pub fn gram(examples: &Examples) -> Symmetric {
    let mut matrix = Symmetric::zeros(examples.count());
    let divisor = products(examples, None, &mut |panel, tile, sums| matrix.add(panel, tile, sums));
    matrix.divide(divisor);
    matrix
}

/// Each test example's dot product with each training example.
#[derive(Debug)]
pub struct CrossProducts {
    values: Vec<f64>,
    stride: usize,
}

impl CrossProducts {
    pub fn new(test: &Examples, train: &Examples) -> Self {
        let stride = train.count().next_multiple_of(PANEL);
        let mut values = vec![0.0; test.count().next_multiple_of(PANEL) * stride];
        let divisor = products(test, Some(train), &mut |panel, tile, sums| {
            for (row, sums) in sums.into_iter().enumerate() {
                let place = (panel * PANEL + row) * stride + 2 * tile;
                values[place..]
                    .iter_mut()
                    .zip(sums.to_array())
                    .for_each(|(value, sum)| *value += sum);
            }
        });
        values.truncate(test.count() * stride);
        values.iter_mut().for_each(|value| *value /= divisor);
        Self { values, stride }
    }

    /// The test examples' scores, for a `vector` padded as [`Symmetric::padded_size`] says.
    pub fn scores(&self, vector: &[f64], b: f64) -> Vec<f64> {
        self.values.chunks(self.stride).map(|row| dot(row, vector) + b).collect()
    }
}
