use js_sys::{Object, Reflect};
use wasm_bindgen::prelude::*;

use super::arguments::{floats, object, whole};
use super::dataset::Dataset;
use crate::regression::{self, Evaluation, Settings};
use crate::wasm::convert::{JsResult, Thrown, from_js, to_js};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export interface TrainerSettings {
  /** 0.005 by default. */
  learningRate?: number;
  /** The planned number, 2,000 by default. It only chooses the form. */
  iterations?: number;
  /** λ in dw + (λ/m)·w, 0 by default. It leaves b alone, and reported costs leave it out. */
  l2?: number;
  /** Train on only the first so many examples. */
  trainCount?: number;
  /** Record the training and test cost at every iteration. */
  history?: boolean;
  /** `false` leaves the test cost out of that record, which is quicker. */
  testHistory?: boolean;
  /** Use this form and not the cheaper one. */
  form?: "gram" | "direct";
}
/** `costs` are those at iterations 0, 100, … so far. */
export interface Progress { iteration: number; costs: number[] }
/** `bestStop` is the iteration with the lowest test cost so far. */
export interface CostHistory { train: Float64Array; test: Float64Array; bestStop?: number }
export interface SetEvaluation {
  /** In percent. */
  accuracy: number;
  /** What always giving the commoner label scores. */
  baseline: { label: 0 | 1; accuracy: number };
  cost: number;
  probabilities: number[];
  losses: number[];
  /** The examples that it labels wrongly. */
  mistakes: number[];
}
export interface Evaluation { trainAccuracy: number; testAccuracy: number; train: SetEvaluation; test: SetEvaluation }
"#;

/// Read key by key, so that a misspelt setting is an error and not a silent default.
fn settings_from(options: Option<Object>) -> JsResult<Settings> {
    let (mut settings, options) = (Settings::default(), options.unwrap_or_default());
    if !options.is_object() {
        return Err(Thrown::bad_argument("The settings must be an object."));
    }
    for key in Object::keys(&options) {
        let value = Reflect::get(&options, &key).unwrap_or_default();
        match key.as_string().unwrap_or_default().as_str() {
            _ if value.is_undefined() => {}
            name @ "learningRate" => settings.learning_rate = from_js(name, value)?,
            name @ "iterations" => settings.iterations = whole(name, from_js(name, value)?)?,
            name @ "l2" => settings.l2 = from_js(name, value)?,
            name @ "trainCount" => settings.train_count = Some(whole(name, from_js(name, value)?)?),
            name @ "history" => settings.history = from_js(name, value)?,
            name @ "testHistory" => settings.test_history = from_js(name, value)?,
            name @ "form" => settings.form = from_js(name, value)?,
            name => {
                return Err(Thrown::bad_argument(format!("There is no setting called {name}.")));
            }
        }
    }
    Ok(settings)
}

/// Gradient descent that can stop and go on. Any split into chunks gives the same result.
#[wasm_bindgen]
pub struct Trainer(regression::Trainer);

#[wasm_bindgen]
impl Trainer {
    #[wasm_bindgen(constructor)]
    pub fn new(
        data: &Dataset,
        #[wasm_bindgen(unchecked_optional_param_type = "TrainerSettings")] settings: Option<Object>,
    ) -> JsResult<Trainer> {
        Ok(Self(regression::Trainer::new(&data.0, settings_from(settings)?)?))
    }

    /// Starts again from zeros with these settings. Quicker than a new `Trainer`.
    pub fn restart(
        &mut self,
        #[wasm_bindgen(unchecked_optional_param_type = "TrainerSettings")] settings: Option<Object>,
    ) -> JsResult<()> {
        Ok(self.0.restart(settings_from(settings)?)?)
    }

    /// Takes so many more steps.
    #[wasm_bindgen(unchecked_return_type = "Progress")]
    pub fn train(&mut self, iterations: f64) -> JsResult<JsValue> {
        self.0.train(whole("iterations", iterations)?)?;
        Ok(object(&[("iteration", self.0.iteration().into()), ("costs", to_js(&self.0.costs())?)]))
    }

    #[wasm_bindgen(getter, unchecked_return_type = "'gram' | 'direct'")]
    pub fn form(&self) -> JsResult<JsValue> {
        to_js(&self.0.form())
    }

    /// The cost at every iteration so far. Empty without the `history` setting.
    #[wasm_bindgen(unchecked_return_type = "CostHistory")]
    pub fn history(&self) -> JsValue {
        let history = self.0.history();
        object(&[
            ("train", floats(&history.train)),
            ("test", floats(&history.test)),
            ("bestStop", history.best_stop().into()),
        ])
    }

    #[wasm_bindgen(unchecked_return_type = "Parameters")]
    pub fn parameters(&self) -> JsValue {
        let (w, b) = self.0.parameters();
        object(&[("w", floats(&w)), ("b", b.into())])
    }

    /// How the model does now, on the examples it trains on and on the test set.
    #[wasm_bindgen(unchecked_return_type = "Evaluation")]
    pub fn evaluate(&self) -> JsResult<JsValue> {
        let Evaluation { train, test } = self.0.evaluate();
        Ok(object(&[
            ("trainAccuracy", train.accuracy.into()),
            ("testAccuracy", test.accuracy.into()),
            ("train", to_js(&train)?),
            ("test", to_js(&test)?),
        ]))
    }
}
