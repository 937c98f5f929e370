//! The loop of an integer matrix product, for any processor's vectors.
//!
//! A *word* is an `i32` that holds two 16-bit values or four 8-bit ones. One instruction multiplies
//! two words value by value and adds the products to a sum. This file is also compiled into the
//! relaxed SIMD module, so it uses nothing but `core`.

/// A vector of words or of sums. Its functions need the instructions that it is made of.
pub trait Vector: Copy {
    const LANES: usize;

    unsafe fn splat(word: i32) -> Self;

    /// In each lane, `self` plus the dot product of the two words.
    unsafe fn add_dot(self, inputs: Self, weights: Self) -> Self;

    /// A hint that this address, which need not be valid, will be read soon.
    #[inline(always)]
    unsafe fn prefetch(_: *const i32) {}
}

/// Where the factors and the result of one product are.
#[repr(C)]
pub struct Product {
    /// (row, step)
    pub inputs: *const i32,
    /// What each row's sums start from.
    pub starts: *const i32,
    /// (panel, step, output). A panel is as many outputs as a tile has.
    pub weights: *const i32,
    /// (row, output)
    pub sums: *mut i32,
    pub rows: usize,
    /// Words in a row of inputs.
    pub steps: usize,
    /// A whole number of panels.
    pub outputs: usize,
}

impl Product {
    /// Computes the sums in tiles of `ROWS` × `VECTORS` vectors, which must fit in the registers.
    ///
    /// # Safety
    /// The pointers lead to arrays of the stated shapes, and the processor has `V`'s instructions.
    #[inline(always)]
    pub unsafe fn compute<V: Vector, const ROWS: usize, const VECTORS: usize>(&self) {
        let mut output = 0;
        while output < self.outputs {
            let mut row = 0;
            while row + ROWS <= self.rows {
                unsafe { self.tile::<V, ROWS, VECTORS>(row, output) };
                row += ROWS;
            }
            // A single row's sums each wait for the step before, so it takes as long as four rows.
            if ROWS > 4 && row + 4 <= self.rows {
                unsafe { self.tile::<V, 4, VECTORS>(row, output) };
                row += 4;
            }
            if ROWS > 4 && row + 2 <= self.rows {
                unsafe { self.tile::<V, 2, VECTORS>(row, output) };
                row += 2;
            }
            while row < self.rows {
                unsafe { self.tile::<V, 1, VECTORS>(row, output) };
                row += 1;
            }
            output += VECTORS * V::LANES;
        }
    }

    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "the indices also place the pointers")]
    unsafe fn tile<V: Vector, const ROWS: usize, const VECTORS: usize>(
        &self,
        first_row: usize,
        first_output: usize,
    ) {
        let Self { steps, outputs, .. } = *self;
        unsafe {
            let inputs = self.inputs.add(first_row * steps);
            let panel = self.weights.add(first_output * steps).cast::<[V; VECTORS]>();
            let mut sums = [[V::splat(0); VECTORS]; ROWS];
            for row in 0..ROWS {
                sums[row] = [V::splat(*self.starts.add(first_row + row)); VECTORS];
            }
            // While this panel is in use, the tiles take turns to fetch the next from memory.
            let ahead =
                panel.add(steps).cast::<i32>().wrapping_add(first_row / ROWS % VECTORS * V::LANES);
            // One step a turn: unrolled, browsers load everything first and run out of registers.
            for step in 0..steps {
                let weights = panel.add(step).read_unaligned();
                V::prefetch(ahead.wrapping_add(step * VECTORS * V::LANES));
                for row in 0..ROWS {
                    let input = V::splat(*inputs.add(row * steps + step));
                    for vector in 0..VECTORS {
                        sums[row][vector] = sums[row][vector].add_dot(input, weights[vector]);
                    }
                }
            }
            for row in 0..ROWS {
                let place = self.sums.add((first_row + row) * outputs + first_output);
                place.cast::<[V; VECTORS]>().write_unaligned(sums[row]);
            }
        }
    }
}
