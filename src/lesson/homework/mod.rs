//! Checks a student's results, and names the likely slip by running each and comparing.

mod slips;

use serde::{Deserialize, Serialize};
pub use slips::Slip;
use slips::{Program, Runner};

use crate::dataset::Dataset;
use crate::dataset::error::{all_finite, same_size, within_limit};
use crate::regression::RegressionError;
use crate::regression::error::{check_run, in_range};

/// About ninety programs are run, and these keep that to seconds.
const MAX_PHOTOS: u64 = 500;
const MAX_ITERATIONS: u64 = 10_000;
/// Of a longer list, this many costs are compared, spread evenly.
const MAX_COSTS: usize = 20;

/// Relative gaps that rounding explains, in a program that uses 32-bit floats too.
const SAME_PARAMETERS: f64 = 1e-3;
const SAME_COST: f64 = 1e-5;
/// Where the descent is chaotic, two right programs end up to about 6% apart on the course set.
const NEAR: f64 = 0.12;

/// What a student hands in.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Homework {
    Parameters {
        w: Vec<f64>,
        b: f64,
    },
    /// (iteration, cost) in rising order, printed to `decimals` places. A cost may be NaN.
    Costs {
        costs: Vec<(usize, f64)>,
        decimals: u8,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Marking {
    pub matches: bool,
    /// If it does not match: the slips whose results it fits, best first.
    pub slips: Vec<Slip>,
    /// Whether that rests on equal numbers. NaN fits many programs, and a chaotic run fits loosely.
    pub is_exact: bool,
    /// What the right program gives: its b, or its cost at each iteration that was handed in.
    pub expected: Vec<f64>,
}

/// How far homework is from one program's results.
struct Gap {
    size: f64,
    is_rounding: bool,
}

fn relative_distance(theirs: &[f64], ours: &[f64]) -> f64 {
    let gap: f64 = theirs.iter().zip(ours).map(|(theirs, ours)| (theirs - ours).powi(2)).sum();
    (gap / ours.iter().map(|ours| ours * ours).sum::<f64>().max(f64::MIN_POSITIVE)).sqrt()
}

fn sorted(mut values: Vec<f64>) -> Vec<f64> {
    values.sort_by(f64::total_cmp);
    values
}

impl Homework {
    /// The iterations that it takes to reach these results, where `planned` were asked for.
    fn checked_length(&self, data: &Dataset, planned: usize) -> Result<usize, RegressionError> {
        match self {
            Self::Parameters { w, b } => {
                same_size("Weights, one for each value", data.train().width(), w.len())?;
                all_finite("w and b", w.iter().copied().chain([*b]))?;
                Ok(planned)
            }
            Self::Costs { costs, .. } => {
                // The first cost is ln 2 in nearly every program, right or wrong.
                in_range("The number of costs", costs.len(), 2, MAX_ITERATIONS as usize)?;
                let rising = |last, &(iteration, _): &(usize, f64)| {
                    in_range("A cost's iteration", iteration, last, MAX_ITERATIONS as usize)
                };
                costs.iter().try_fold(0, rising)
            }
        }
    }

    fn gap(&self, runner: &mut Runner, program: Program) -> Result<Gap, RegressionError> {
        let mut run = runner.start(program)?;
        Ok(match self {
            Self::Parameters { w, b } => {
                let size = relative_distance(&[w, &[*b][..]].concat(), &run.parameters());
                Gap { size, is_rounding: size < SAME_PARAMETERS }
            }
            Self::Costs { costs, decimals } => {
                let last_digit = 0.1f64.powi((*decimals).into());
                let compared = costs.iter().step_by(costs.len().div_ceil(MAX_COSTS));
                let gaps = compared.map(|&(iteration, theirs)| {
                    let (ours, is_saturated) = run.cost_at(iteration);
                    if !theirs.is_finite() {
                        return if is_saturated { 0.0 } else { 1.0 };
                    }
                    ((theirs - ours).abs() - last_digit).max(0.0) / ours.abs().max(theirs.abs())
                });
                let gaps: Vec<f64> = gaps.collect();
                // Chaos has not begun at the first cost, and strays for only some of the others.
                let (first, gaps) = (gaps[0], sorted(gaps));
                let size = gaps[gaps.len() / 2].max(first);
                Gap { size, is_rounding: gaps.iter().all(|&gap| gap < SAME_COST) }
            }
        })
    }

    fn has_nan(&self) -> bool {
        matches!(self, Self::Costs { costs, .. } if costs.iter().any(|cost| !cost.1.is_finite()))
    }

    /// The gap to this program's results, if the program could have given the homework.
    fn fit(&self, runner: &mut Runner, program: Program) -> Result<Option<Gap>, RegressionError> {
        let gap = self.gap(runner, program)?;
        let fits = gap.is_rounding || (gap.size < NEAR && is_chaotic(runner, program)?);
        Ok(fits.then_some(gap))
    }
}

/// Whether a change as slight as a 32-bit float's rounding gives other weights.
fn is_chaotic(runner: &mut Runner, program: Program) -> Result<bool, RegressionError> {
    let twin = Program { w_rate: program.w_rate * (1.0 + f64::from(f32::EPSILON)), ..program };
    let (first, second) = (runner.start(program)?.parameters(), runner.start(twin)?.parameters());
    Ok(relative_distance(&first, &second) > SAME_PARAMETERS)
}

/// Marks `homework` as a run on `data` from zeros, for `iterations` at `learning_rate`.
pub fn mark(
    data: &Dataset,
    homework: &Homework,
    learning_rate: f64,
    iterations: usize,
) -> Result<Marking, RegressionError> {
    let (m, iterations) = (data.train().count(), homework.checked_length(data, iterations)?);
    check_run(iterations, learning_rate)?;
    within_limit("The number of training photos", m as u64, MAX_PHOTOS)?;
    within_limit("The number of iterations", iterations as u64, MAX_ITERATIONS)?;

    let (mut runner, correct) = (Runner::new(data)?, Program::correct(learning_rate, iterations));
    let mut programs = correct.with_each_slip(m as f64);
    programs.extend(correct.at_other_rates());
    let (mut run, mut is_reordered) = (runner.start(correct)?, false);
    let expected = match homework {
        Homework::Costs { costs, .. } => costs.iter().map(|cost| run.cost_at(cost.0).0).collect(),
        Homework::Parameters { w, .. } => {
            programs.extend(correct.at_other_lengths());
            let mut right_w = run.parameters();
            let right_b = right_w.split_off(w.len());
            let [theirs, ours] = [w.clone(), right_w];
            is_reordered = relative_distance(&theirs, &ours) > NEAR
                && relative_distance(&sorted(theirs), &sorted(ours)) < SAME_PARAMETERS;
            right_b
        }
    };
    let is_exact = |gap: &Gap| gap.is_rounding && !homework.has_nan();
    if let Some(gap) = homework.fit(&mut runner, correct)? {
        return Ok(Marking { matches: true, slips: vec![], is_exact: is_exact(&gap), expected });
    }
    if is_reordered {
        let slips = vec![Slip::PixelOrder];
        return Ok(Marking { matches: false, slips, is_exact: true, expected });
    }

    let mut fitting = Vec::new();
    for program in programs {
        let (Some(slip), Some(gap)) = (program.slip, homework.fit(&mut runner, program)?) else {
            continue;
        };
        // Half the rate is very like half the iterations, so only the very same numbers end the search.
        let is_same = is_exact(&gap) && gap.size < SAME_PARAMETERS.powi(3);
        fitting.push((slip, gap));
        if is_same {
            break;
        }
    }
    fitting.sort_by(|first, second| first.1.size.total_cmp(&second.1.size));
    if let Some(&(slip, _)) = fitting.iter().find(|(_, gap)| is_exact(gap)) {
        return Ok(Marking { matches: false, slips: vec![slip], is_exact: true, expected });
    }
    let mut slips: Vec<Slip> = Vec::new();
    for (slip, _) in fitting {
        if !slips.iter().any(|seen| std::mem::discriminant(seen) == std::mem::discriminant(&slip)) {
            slips.push(slip);
        }
    }
    // A missing 1/m is just like a rate m times as long, and is the likelier of the two.
    slips.sort_by_key(|slip| matches!(slip, Slip::WrongRate(_)));
    Ok(Marking { matches: false, slips, is_exact: false, expected })
}
