//! Every set of instructions that this processor has, against the definition of a product.

#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use super::{Buffers, Instructions, IntegerMatrix, Word};

#[test]
fn every_set_of_instructions_gives_the_exact_sums() {
    let (mut random, mut buffers) = (fastrand::Rng::with_seed(1), Buffers::default());
    for instructions in Instructions::available() {
        let (largest_input, largest_weight) = match instructions.word {
            Word::Quad => (127, 63),
            Word::Pair => (32_767, 31),
        };
        for (rows, depth, outputs) in [(1, 4, 1), (11, 28, 32), (49, 384, 37), (26, 1_536, 100)] {
            // The first row of each factor is the largest that it may be, and the second the least.
            let mut matrix = |rows: usize, largest: i16| {
                let value = |at| match at / depth {
                    0 => largest,
                    1 => -largest,
                    _ => random.i16(-largest..=largest),
                };
                Vec::from_iter((0..rows * depth).map(value))
            };
            let (inputs, weights) = (matrix(rows, largest_input), matrix(outputs, largest_weight));
            let packed = IntegerMatrix::for_instructions(&weights, depth, instructions);
            let sums = packed.multiply(&inputs, &mut buffers);
            assert_eq!(sums.len(), rows * packed.padded_outputs());
            for (row, sums) in inputs.chunks(depth).zip(sums.chunks(packed.padded_outputs())) {
                let expected = weights.chunks(depth).map(|weights| {
                    row.iter().zip(weights).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum::<i32>()
                });
                assert_eq!(sums[..outputs], Vec::from_iter(expected), "{instructions:?}");
            }
        }
    }
}
