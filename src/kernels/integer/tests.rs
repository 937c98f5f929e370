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

#[test]
fn a_transposed_matrix_gives_the_exact_sums() {
    let (depth, outputs) = (12, 37);
    let weights = Vec::from_iter((0..depth * outputs).map(|at| (at * 7 % 61) as i16 - 30));
    let inputs = Vec::from_iter((0..depth as i16).map(|at| 100 * at - 450));
    let expected = (0..outputs).map(|output| {
        (0..depth).map(|at| i32::from(inputs[at]) * i32::from(weights[at * outputs + output])).sum()
    });
    let (packed, mut buffers) =
        (IntegerMatrix::from_transposed(&weights, outputs), Buffers::default());
    assert_eq!(packed.multiply(&inputs, &mut buffers)[..outputs], expected.collect::<Vec<i32>>());
}
