//! The mistakes that students commonly make, each as a program that can be run.

use serde::Serialize;

use crate::dataset::{DataError, Dataset, Examples, PIXEL_MAX};
use crate::regression::{RegressionError, Settings, Trainer};

/// A way in which a student's program differs from the exercise.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", content = "value", rename_all = "camelCase")]
pub enum Slip {
    /// X holds 0 to 255.
    NoDivision,
    /// `reshape(-1, m)` in place of `reshape(m, -1).T`, which mixes the photos together.
    WrongReshape,
    /// The right weights in another order: each photo was flattened in another way.
    PixelOrder,
    /// dw or db is a sum over the photos, not their mean.
    GradientNotAveraged,
    CostNotAveraged,
    /// The descent climbs.
    FlippedGradient,
    FlippedCost,
    BiasNotUpdated,
    WrongRate(f64),
    WrongIterations(usize),
}

/// The exercise's descent, with the ways in which it can go wrong laid open.
#[derive(Debug, Clone, Copy)]
pub(super) struct Program {
    pub slip: Option<Slip>,
    pub iterations: usize,
    pub w_rate: f64,
    pub b_rate: f64,
    /// What X is multiplied by.
    pub x_scale: f64,
    /// What the printed cost is multiplied by.
    pub cost_scale: f64,
}

/// The rates of the course's notebook come first, since they win a tie.
const COURSE_RATES: [f64; 6] = [0.5, 0.009, 0.005, 0.01, 0.001, 0.0001];
const COMMON_ITERATIONS: [usize; 9] = [100, 200, 500, 1000, 1500, 2000, 2500, 3000, 5000];

impl Program {
    pub fn correct(rate: f64, iterations: usize) -> Self {
        Self { slip: None, iterations, w_rate: rate, b_rate: rate, x_scale: 1.0, cost_scale: 1.0 }
    }

    /// This program with each mistake in its code, for a set of `m` photos.
    pub fn with_each_slip(self, m: f64) -> Vec<Self> {
        use Slip::*;
        // The slip, and what it multiplies: dw, db, X and the cost.
        [
            (NoDivision, [1.0, 1.0, PIXEL_MAX, 1.0]),
            (WrongReshape, [1.0, 1.0, 1.0, 1.0]),
            (GradientNotAveraged, [m, m, 1.0, 1.0]),
            (GradientNotAveraged, [m, 1.0, 1.0, 1.0]),
            (GradientNotAveraged, [1.0, m, 1.0, 1.0]),
            (GradientNotAveraged, [m, m, 1.0, m]),
            (CostNotAveraged, [1.0, 1.0, 1.0, m]),
            (FlippedGradient, [-1.0, -1.0, 1.0, 1.0]),
            (FlippedGradient, [1.0, -1.0, 1.0, 1.0]),
            (FlippedCost, [1.0, 1.0, 1.0, -1.0]),
            (BiasNotUpdated, [1.0, 0.0, 1.0, 1.0]),
        ]
        .map(|(slip, [dw, db, x_scale, cost_scale])| {
            let (w_rate, b_rate) = (self.w_rate * dw, self.b_rate * db);
            Self { slip: Some(slip), w_rate, b_rate, x_scale, cost_scale, ..self }
        })
        .to_vec()
    }

    /// This program at the rates that people type: 1, 1.5, 2, 2.5, 3, 4 … 9 times a power of ten.
    pub fn at_other_rates(self) -> impl Iterator<Item = Self> {
        let typed = (1..=6).flat_map(|zeros| {
            [10, 15, 20, 25, 30, 40, 50, 60, 70, 80, 90]
                .map(|digits| f64::from(digits) / f64::from(10u32.pow(zeros)))
        });
        let rates = COURSE_RATES.into_iter().chain(typed.filter(|r| !COURSE_RATES.contains(r)));
        rates.filter(move |&rate| rate != self.w_rate).map(move |rate| Self {
            slip: Some(Slip::WrongRate(rate)),
            ..Self::correct(rate, self.iterations)
        })
    }

    pub fn at_other_lengths(self) -> impl Iterator<Item = Self> {
        let slip = |iterations| Some(Slip::WrongIterations(iterations));
        let lengths = COMMON_ITERATIONS.into_iter();
        lengths.map(move |iterations| Self { slip: slip(iterations), iterations, ..self })
    }
}

/// What `photos.reshape(-1, m)` gives: each "photo" is every m-th byte of the whole set.
fn wrongly_reshaped(data: &Dataset) -> Result<Dataset, DataError> {
    let (train, [height, width, _]) = (data.train(), data.photo_shape());
    let (bytes, m) = (train.pixels()?, train.count());
    let mixed: Vec<u8> = (0..m).flat_map(|at| bytes[at..].iter().step_by(m).copied()).collect();
    let mixed = Examples::from_pixels(mixed, train.labels().to_vec(), train.width())?;
    Dataset::new(mixed, data.test().clone(), data.classes().clone(), (height, width))
}

/// Runs programs on one set.
pub(super) struct Runner {
    trainer: Trainer,
    reshaped: Trainer,
}

/// A program, part of the way through its run.
pub(super) struct Run<'a> {
    trainer: &'a mut Trainer,
    program: Program,
}

impl Runner {
    pub fn new(data: &Dataset) -> Result<Self, RegressionError> {
        let reshaped = Trainer::new(&wrongly_reshaped(data)?, Settings::default())?;
        Ok(Self { trainer: Trainer::new(data, Settings::default())?, reshaped })
    }

    pub fn start(&mut self, program: Program) -> Result<Run<'_>, RegressionError> {
        let is_reshaped = program.slip == Some(Slip::WrongReshape);
        let trainer = if is_reshaped { &mut self.reshaped } else { &mut self.trainer };
        trainer.restart(Settings::default())?;
        Ok(Run { trainer, program })
    }
}

impl Run<'_> {
    /// A descent on s·X is a descent on X whose weights are s times as large, and move s² as fast.
    fn go_to(&mut self, iteration: usize) {
        let Program { w_rate, b_rate, x_scale, .. } = self.program;
        let steps = iteration.saturating_sub(self.trainer.iteration());
        self.trainer.train_at_rates(steps, w_rate * x_scale * x_scale, b_rate);
    }

    /// The program's last w, followed by its b.
    pub fn parameters(mut self) -> Vec<f64> {
        self.go_to(self.program.iterations);
        let (w, b) = self.trainer.parameters();
        w.iter().map(|w| w / self.program.x_scale).chain([b]).collect()
    }

    /// The cost, and whether the course's formula would take the logarithm of zero to get it.
    pub fn cost_at(&mut self, iteration: usize) -> (f64, bool) {
        self.go_to(iteration);
        let train = self.trainer.evaluate().train;
        let is_saturated = train.probabilities.iter().any(|&a| a == 0.0 || a == 1.0);
        (train.cost * self.program.cost_scale, is_saturated)
    }
}
