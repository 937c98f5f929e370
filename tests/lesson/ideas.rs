//! The figures' numbers, against values worked out from their formulas.

use std::f64::consts::{E, LN_2};

use whisker_classifier::lesson::Examples;
use whisker_classifier::lesson::ideas::*;

use crate::common::{assert_close, everywhere};

#[everywhere]
fn a_pixel_has_three_neighbouring_places() {
    let photos = Examples::from_pixels((0..36).collect::<Vec<u8>>(), vec![0, 1], 18).unwrap();
    let places = pixel_places(&photos, 3, 1, (1, 2)).unwrap();
    assert_eq!(places[1], Place { index: 16, byte: 34, value: 34.0 / 255.0 });
    for (photo, pixel) in [(2, (0, 0)), (0, (2, 0)), (0, (0, 3))] {
        assert!(pixel_places(&photos, 3, photo, pixel).is_err());
    }
}

#[everywhere]
fn the_neuron_takes_its_sum_apart() {
    let photos = Examples::from_pixels(vec![255, 0, 51, 255, 255, 255], vec![1], 6).unwrap();
    let neuron = Neuron::trace(&photos, 0, &[1.0, 4.0, 5.0, -5.0, 0.0, 1.0], 3.0).unwrap();
    let Neuron { push_for, push_against, weighted_sum, z, a, .. } = neuron;
    assert_close(
        &[push_for, push_against, weighted_sum, z, a],
        &[2.0, -4.0, -2.0, 1.0, E / (1.0 + E)],
        1e-15,
    );
    assert_close(&neuron.pushes, &[0.5, -1.0], 1e-15);
    assert_eq!(neuron.weight_picture, [153, 230, 255, 1, 128, 153]);
    assert_eq!(Neuron::trace(&photos, 0, &[0.0; 6], 0.0).unwrap().weight_picture, [128; 6]);
}

#[everywhere]
fn activations_follow_their_formulas() {
    use Activation::*;
    let found = [Sigmoid, Tanh, Relu, LeakyRelu, Softmax].map(|activation| activation.apply(-LN_2));
    assert_close(&found, &[1.0 / 3.0, -0.6, 0.0, -0.1 * LN_2, 0.2], 1e-15);
    assert_eq!(softmax([1e4, 0.0]), [1.0, 0.0]);
}

#[everywhere]
fn log_loss_finds_the_bottom_where_squared_error_stalls() {
    // Four warm photos, three of them cats, and four cold, one a cat: the best a is 3/4 and 1/4.
    let pixels = [[200, 0, 0].repeat(4), [0, 0, 200].repeat(4)].concat();
    let photos = Examples::from_pixels(pixels, vec![1, 1, 1, 0, 1, 0, 0, 0], 3).unwrap();
    let [log, squared] =
        [Loss::Log, Loss::Squared].map(|loss| Surface::new(&photos, loss).unwrap());
    let entropy = -0.75 * 0.75f64.ln() - 0.25 * 0.25f64.ln();
    assert_close(&log.lowest(), &[3f64.ln(), 0.0, entropy], 1e-9);
    assert_close(&squared.lowest(), &[3f64.ln(), 0.0, 0.1875], 1e-9);
    assert_close(&[log.cost(0.0, 0.0), squared.cost(0.0, 0.0)], &[LN_2, 0.25], 1e-15);
    assert_eq!(log.grid(2, 8.0)[1], log.cost(4.0, 4.0));
    assert!(log.descend_from(-8.0, 0.0).arrived);
    assert!(!squared.descend_from(-8.0, 0.0).arrived);
}
