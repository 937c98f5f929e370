//! The numbers behind the lesson's explorable figures.

mod activations;
mod gradient;
mod neuron;
mod surface;

pub use activations::{Activation, leaky_relu, relu, softmax};
pub use gradient::{Batch, Graph, Nudge};
pub use neuron::{Neuron, Place, pixel_places, place_in_x};
pub use surface::{Loss, Path, Surface, SurfacePoint, squared_error};
