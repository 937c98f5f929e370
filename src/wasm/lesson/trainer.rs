use js_sys::{Object, Reflect};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::dataset::Dataset;
use super::values::{Floats, Parameters, floats, typed, whole};
use crate::regression::{self, Form, SetEvaluation, Settings};
use crate::wasm::convert::{JsResult, Thrown, from_js, to_js};

#[derive(Serialize, Tsify)]
pub struct Progress {
    iteration: usize,
    /// Those at iterations 0, 100, … so far.
    costs: Vec<f64>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct CostHistory {
    train: Floats,
    test: Floats,
    /// The iteration with the lowest test cost so far.
    #[tsify(optional)]
    best_stop: Option<usize>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Evaluation {
    train_accuracy: f64,
    test_accuracy: f64,
    train: SetEvaluation,
    test: SetEvaluation,
}

/// Read key by key, so that an error names its setting, and a misspelt one is no silent default.
fn settings_from(options: Option<Ts<Settings>>) -> JsResult<Settings> {
    let options = options.map_or_else(|| Object::new().into(), JsValue::from);
    let refuse = || Thrown::bad_argument("The settings must be an object.");
    let options = Object::try_from(&options).ok_or_else(refuse)?;
    let mut settings = Settings::default();
    let merged = to_js(&settings)?;
    for key in Object::keys(options) {
        let (name, value) = (key.as_string().unwrap_or_default(), Reflect::get(options, &key));
        let Some(value) = value.ok().filter(|value| !value.is_undefined()) else { continue };
        if !key.js_in(&merged) {
            return Err(Thrown::bad_argument(format!("There is no setting called {name}.")));
        }
        // Setting a property of a fresh object cannot fail.
        let _ = Reflect::set(&merged, &key, &value);
        settings = from_js(&name, merged.clone())?;
    }
    Ok(settings)
}

/// Gradient descent that can stop and go on. Any split into chunks gives the same result.
#[wasm_bindgen]
pub struct Trainer(regression::Trainer);

#[wasm_bindgen]
impl Trainer {
    #[wasm_bindgen(constructor)]
    pub fn new(data: &Dataset, settings: Option<Ts<Settings>>) -> JsResult<Trainer> {
        Ok(Self(regression::Trainer::new(&data.0, settings_from(settings)?)?))
    }

    /// Starts again from zeros with these settings. Quicker than a new `Trainer`.
    pub fn restart(&mut self, settings: Option<Ts<Settings>>) -> JsResult<()> {
        Ok(self.0.restart(settings_from(settings)?)?)
    }

    /// Takes so many more steps.
    pub fn train(&mut self, iterations: f64) -> JsResult<Ts<Progress>> {
        self.0.train(whole("iterations", iterations)?)?;
        typed(&Progress { iteration: self.0.iteration(), costs: self.0.costs().to_vec() })
    }

    #[wasm_bindgen(getter)]
    pub fn form(&self) -> JsResult<Ts<Form>> {
        typed(&self.0.form())
    }

    /// The cost at every iteration so far. Empty without the `history` setting.
    pub fn history(&self) -> JsResult<Ts<CostHistory>> {
        let history = self.0.history();
        let (train, test) = (floats(&history.train), floats(&history.test));
        typed(&CostHistory { train, test, best_stop: history.best_stop() })
    }

    pub fn parameters(&self) -> JsResult<Ts<Parameters>> {
        let (w, b) = self.0.parameters();
        typed(&Parameters { w: floats(&w), b })
    }

    /// How the model does now, on the examples it trains on and on the test set.
    pub fn evaluate(&self) -> JsResult<Ts<Evaluation>> {
        let regression::Evaluation { train, test } = self.0.evaluate();
        typed(&Evaluation {
            train_accuracy: train.accuracy,
            test_accuracy: test.accuracy,
            train,
            test,
        })
    }
}
