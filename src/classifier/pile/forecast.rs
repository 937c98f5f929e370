//! How many of the guesses that nobody has checked are right.
//!
//! A guess with the lead m is taken to be right with the probability (1 − ε)·σ(s·m). The slope s
//! says how far leads can be trusted in this project, and ε is the share of photos that are wrong
//! however sure the model is, as those of a class that it has not met are. Both start from what is
//! usual, and the spot checks move them by Bayes' rule. Answers about photos that were picked for
//! being hard play no part, and nor do accepted guesses.

use serde::Deserialize;

use crate::classifier::Calibration;
use crate::classifier::report::Estimate;

/// The mean and deviation of ln s, and of the log odds of ε, before any spot check.
const LOG_SLOPE: (f64, f64) = (0.7, 0.45);
const SLIP_LOGIT: (f64, f64) = (-5.4, 1.6);
/// Where a class has been taken away, any share of the pile may be of that class.
const UPSET_SLIP_LOGIT: (f64, f64) = (-1.5, 1.6);
/// Each of the two is tried in steps of this many deviations, out to so many on either side. That
/// must reach a model that is nearly always wrong.
const STEP: f64 = 0.125;
const REACH: f64 = 5.0;
/// A model that learns from its own guesses grows surer and hardly better. Its leads are discounted
/// by this power of the share of labels that a person gave, and by half at most.
const SELF_TEACHING: (f32, f32) = (0.25, 0.5);
/// Of the normal distribution, for a 95% interval.
const Z: f64 = 1.96;

/// A guess for a photo that was picked at random, made before its label was known.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct SpotCheck {
    pub lead: f32,
    pub was_right: bool,
}

/// How far the likeliest class's logit is above the next, before calibration. Unlike a probability,
/// it does not depend on how hard the labelled photos happened to be. `accepted` is the share of
/// the model's training labels that are accepted guesses.
pub fn lead(probabilities: &[f32], calibration: Calibration, accepted: f32) -> f32 {
    let noise = calibration.label_noise / probabilities.len() as f32;
    // What is left of a much smaller share is a rounding error of the noise.
    let least = (noise * 1e-5).max(f32::MIN_POSITIVE);
    let shares = probabilities.iter().map(|probability| probability - noise);
    let [first, second] = shares.fold([least; 2], |[first, second], share| {
        [first.max(share), second.max(first.min(share))]
    });
    let discount = (1.0 - accepted).powf(SELF_TEACHING.0).max(SELF_TEACHING.1);
    (first.ln() - second.ln()) * calibration.temperature * discount
}

/// The share of `total` guesses that are right, of which a random sample has these leads. With
/// `is_upset`, the project has been edited so that what is usual is no guide.
pub fn forecast(
    leads: &[f32],
    total: usize,
    checks: &[SpotCheck],
    is_upset: bool,
) -> Option<Estimate> {
    if leads.is_empty() {
        return None;
    }
    let slip = if is_upset { UPSET_SLIP_LOGIT } else { SLIP_LOGIT };
    let steps = || (0..=(2.0 * REACH / STEP) as u32).map(|step| f64::from(step) * STEP - REACH);
    // For each pair of s and ε: the share that is right, and its log posterior.
    let mut outcomes = Vec::new();
    for along in steps().step_by(2) {
        let slope = (LOG_SLOPE.0 + along * LOG_SLOPE.1).exp();
        let chance = |lead: f32| 1.0 / (1.0 + (-slope * f64::from(lead)).exp());
        let mean = leads.iter().map(|&lead| chance(lead)).sum::<f64>() / leads.len() as f64;
        for across in steps() {
            let sound = 1.0 / (1.0 + (slip.0 + across * slip.1).exp());
            let evidence = checks.iter().map(|check| {
                let right = sound * chance(check.lead);
                if check.was_right { right.ln() } else { (1.0 - right).ln() }
            });
            let prior = -(along * along + across * across) / 2.0;
            outcomes.push((sound * mean, prior + evidence.sum::<f64>()));
        }
    }
    outcomes.sort_by(|a, b| a.0.total_cmp(&b.0));
    let [low, value, high] = [0.025, 0.5, 0.975].map(|share| quantile(&outcomes, share));
    // Few guesses stray from their expected share by chance alone.
    let by_chance = Z * (value * (1.0 - value) / total.max(1) as f64).sqrt();
    let low = (value - (value - low).hypot(by_chance)).max(0.0);
    Some(Estimate { value, low, high: (value + (high - value).hypot(by_chance)).min(1.0) })
}

/// `outcomes` are sorted values with their log weights.
fn quantile(outcomes: &[(f64, f64)], share: f64) -> f64 {
    let top = outcomes.iter().fold(f64::MIN, |top, outcome| top.max(outcome.1));
    let weight = |outcome: &(f64, f64)| (outcome.1 - top).exp();
    let mut rest = share * outcomes.iter().map(weight).sum::<f64>();
    let reached = outcomes.iter().find(|outcome| {
        rest -= weight(outcome);
        rest <= 0.0
    });
    reached.map_or(1.0, |outcome| outcome.0)
}
