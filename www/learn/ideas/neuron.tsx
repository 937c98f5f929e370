import { useComputed } from "@preact/signals";
import { fixed } from "../../../library/text/format.ts";
import { PixelsCanvas } from "../../photos/pixels-canvas.tsx";
import { chosenPhoto, settings } from "../experiment.ts";
import { train } from "../run.ts";
import { SetPhoto } from "../set-photo.tsx";
import { Activations } from "./activations.tsx";
import { Formula, fraction, power } from "./formula.tsx";
import { neuron } from "./model.ts";
import { type FigureProps, Idea, ModelName, PhotoSlider } from "./parts.tsx";
import { isDark, shade } from "./shade.ts";

function watchItLearn(): void {
  settings.features.value = "pixels";
  train();
}

function Flow({ data }: FigureProps) {
  // Most pushes are slight, and the square root makes them visible.
  const pushPicture = useComputed(() => {
    isDark.value;
    return (
      neuron.value &&
      shade(neuron.value.pushes.map((push) => Math.sign(push) * Math.sqrt(Math.abs(push))))
    );
  });
  if (!neuron.value || !pushPicture.value) return <div class="skeleton" />;
  const { pushFor, pushAgainst, weightedSum, b, z, a, weightPicture } = neuron.value;
  const [height, width] = data.shape;
  const name = `“${data.classes[1]}”`;
  const steps = [
    ["w·x", weightedSum, "weighted-sum"],
    ["+ b", b, "bias"],
    ["= z", z, "z"],
    ["σ(z) = a", a, "a"],
  ] as const;
  return (
    <>
      <div class="neuron-pictures">
        <figure>
          <SetPhoto data={data} {...chosenPhoto.value} />
          <figcaption>The photo, x</figcaption>
        </figure>
        <span aria-hidden="true">×</span>
        <figure>
          <PixelsCanvas
            pixels={{ width, height, rgb: weightPicture }}
            label="The weights, laid out as a picture"
            testId="weights"
          />
          <figcaption>The weights, w. Grey is zero.</figcaption>
        </figure>
        <span aria-hidden="true">=</span>
        <figure>
          <PixelsCanvas
            pixels={pushPicture.value}
            label={`Each pixel's push for or against ${name}`}
          />
          <figcaption>
            <b class="for">+{fixed(pushFor, 2)} for</b>,{" "}
            <b class="against">{fixed(pushAgainst, 2)} against</b>
          </figcaption>
        </figure>
      </div>
      <dl class="neuron-steps">
        {steps.map(([title, value, id]) => (
          <div key={id}>
            <dt>{title}</dt>
            <dd data-testid={`neuron-${id}`} data-value={value}>
              {fixed(value, 3)}
            </dd>
          </div>
        ))}
      </dl>
      <div class="sliders">
        <PhotoSlider data={data} />
        <div class="row">
          <button type="button" class="small" data-testid="watch" onClick={watchItLearn}>
            Watch w learn
          </button>
          <ModelName />
        </div>
      </div>
      <Activations />
    </>
  );
}

export function NeuronIdea({ data }: FigureProps) {
  const text = (
    <>
      <p>
        Each number in x has a weight. Multiply the two, and every pixel gives a small push for or
        against “{data.classes[1]}”. Add up the pushes and one extra number, the bias, and you have
        a score, z.
      </p>
      <Formula parts={["z = w · x + b"]} file="lesson/ideas/neuron.rs" rust="trace" numpy="score" />
      <p>
        A score can be any size, so the sigmoid squeezes it between 0 and 1. That is the
        probability, a.
      </p>
      <Formula
        parts={["a = σ ( z ) =", fraction("1", ["1 +", power("e", "− z")])]}
        rust="sigmoid"
        numpy="sigmoid"
      />
      <p>
        Other activations bend the score in other ways, but only softmax also gives probabilities.
        It shares them among many classes, and with two it is the sigmoid. Teach uses it.
      </p>
      <Formula
        parts={[
          "softmax",
          "=",
          fraction(power("e", "z"), [power("e", "z"), "+", power("e", "0"), "+", power("e", "0")]),
        ]}
        file="lesson/ideas/activations.rs"
        rust="softmax"
        numpy="softmax"
      />
    </>
  );
  return (
    <Idea number={2} title="One neuron" text={text}>
      <Flow data={data} />
    </Idea>
  );
}
