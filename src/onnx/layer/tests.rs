//! Which nodes become one layer, and that the graph's outputs stay what they were.

use ndarray::{Array2, Axis, array};
use rten_tensor::Tensor;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use super::{GraphIndex, Layer};
use crate::kernels::noise;
use crate::onnx::proto::{Graph, ValueInfo};
use crate::onnx::{Builder, Precision, Session, WeightBits, floats};

fn finish(graph: Builder, outputs: &[&String]) -> Graph {
    graph.finish(
        vec![ValueInfo::untyped("x")],
        outputs.iter().copied().map(ValueInfo::untyped).collect(),
    )
}

/// How many of the graph's first nodes make one layer.
fn fused(graph: &Graph) -> usize {
    let index = GraphIndex::new(graph);
    Layer::take(&graph.node, &index).map_or(0, |(_, rest)| graph.node.len() - rest.len())
}

fn run(graph: &Graph, x: &Array2<f32>) -> Vec<Vec<f32>> {
    let x = Tensor::from_data(x.shape(), x.flatten().to_vec());
    let outputs = Session::load(graph).unwrap().run(vec![x.into()]).unwrap();
    outputs.into_iter().map(|output| floats(output).unwrap()).collect()
}

fn assert_close(found: &[f32], expected: &[f32]) {
    assert_eq!(found.len(), expected.len());
    let is_close = found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 2e-3);
    assert!(is_close, "{found:?} is not {expected:?}");
}

/// relu(x·W + b) + x, and the names of W, x·W, x·W + b, its ReLU and the result.
fn residual_block() -> (Builder, [String; 5]) {
    let mut graph = Builder::new("n").with_precision(Precision::Served);
    let weights = graph.weights(&array![[1.0, 0.0], [1.0, -2.0]], Axis(1), WeightBits::Eight);
    let product = graph.op("MatMul", &["x", &weights]);
    let sum = graph.op_by("Add", &product, &array![0.5, 1.0]);
    let positive = graph.op("Relu", &[&sum]);
    let result = graph.op("Add", &[&positive, "x"]);
    (graph, [weights, product, sum, positive, result])
}

#[test]
fn a_layer_ends_at_the_first_value_that_something_else_reads() {
    let x = array![[1.0, 2.0]];
    let values: [&[f32]; 5] =
        [&[1.0, 0.0, 1.0, -2.0], &[3.0, -4.0], &[3.5, -3.0], &[3.5, 0.0], &[4.5, 2.0]];
    for (read, nodes) in [0, 0, 4, 5, 6].into_iter().enumerate() {
        for by_a_node in [false, true] {
            let (mut graph, names) = residual_block();
            let other = match by_a_node {
                true => graph.op_by("Mul", &names[read], &array![1.0]),
                false => names[read].clone(),
            };
            let mut outputs = vec![&other, &names[4]];
            outputs.dedup();
            let graph = finish(graph, &outputs);
            assert_eq!(fused(&graph), nodes, "when value {read} is read");
            let found = run(&graph, &x);
            assert_close(&found[0], values[read]);
            assert_close(&found[found.len() - 1], values[4]);
        }
    }
}

#[test]
fn attention_is_one_layer_only_in_a_quantised_graph_that_keeps_it_private() {
    let [alone, exact] = [Precision::Served, Precision::Exact].map(|precision| {
        let mut graph = Builder::new("n").with_precision(precision);
        let mixed = graph.self_attention("x", 8, 2);
        let weights = graph.weights(&Array2::eye(8), Axis(1), WeightBits::Eight);
        let result = graph.op("MatMul", &[&mixed, &weights]);
        finish(graph, &[&result])
    });
    let mut watched = alone.clone();
    let softmax = alone.node.iter().find(|node| node.op_type == "Softmax").unwrap();
    watched.output.push(ValueInfo::untyped(&softmax.output[0]));
    assert_eq!([&alone, &watched, &exact].map(fused), [alone.node.len() - 3, 0, 0]);

    let x = noise((5, 24), 1);
    assert_close(&run(&alone, &x)[0], &run(&exact, &x)[0]);
}

#[test]
fn an_input_of_another_shape_is_an_error() {
    let (graph, names) = residual_block();
    let session = Session::load(&finish(graph, &[&names[4]])).unwrap();
    for shape in [&[1, 3][..], &[0, 2], &[2], &[1, 2, 1, 1]] {
        assert!(session.run(vec![Tensor::<f32>::zeros(shape).into()]).is_err());
    }
}

#[test]
#[cfg(not(target_arch = "wasm32"))]
fn a_thread_of_the_callers_pool_starts_no_other_job_during_a_run() {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    use rayon::prelude::*;

    let (graph, names) = residual_block();
    let session = Session::load(&finish(graph, &[&names[4]])).unwrap();
    let is_running = AtomicBool::new(false);
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| {
        (0..200).into_par_iter().for_each(|_| {
            assert!(!is_running.swap(true, Relaxed));
            session.run(vec![Tensor::<f32>::zeros(&[1, 2]).into()]).unwrap();
            is_running.store(false, Relaxed);
        })
    });
}
