import { fixed } from "../../../library/text/format.ts";
import type { Activation } from "../../../pkg/whisker.js";
import { Legend } from "../../ui/legend.tsx";
import { type Line, Plot } from "../../ui/plot.tsx";
import { Segmented } from "../../ui/segmented.tsx";
import { settings } from "../experiment.ts";
import { following } from "./ask.ts";
import { neuron } from "./model.ts";

const REACH = 6;
const SCORES = Array.from({ length: 121 }, (_, step) => step / 10 - REACH);

const RIVALS = {
  tanh: ["tanh", "runs from −1 to 1, so it is no probability"],
  relu: ["ReLU", "has no ceiling, so it is no probability"],
  leakyRelu: ["Leaky ReLU", "has no ceiling and no floor, so it is no probability"],
  softmax: ["Softmax", "is a probability: here of one class in three, where the other two score 0"],
} as const satisfies Partial<Record<Activation, unknown>>;

const compared = following(() => {
  const [rival, z] = [settings.activation.value, neuron.value?.z];
  if (z === undefined) return undefined;
  return async (lab) => ({
    rival,
    z,
    curves: await lab.activate(["sigmoid", rival], [...SCORES, z]),
  });
});

export function Activations() {
  if (!compared.value) return null;
  const { rival, z, curves } = compared.value;
  const [title, verdict] = RIVALS[rival];
  const [sigmoid = [], other = []] = curves.map((curve) => [...curve]);
  const lines: Line[] = [
    { label: "Sigmoid", values: sigmoid.slice(0, -1), colour: "--accent" },
    { label: title, values: other.slice(0, -1), colour: "--contrast", bold: false },
  ];
  const sentence = `For this photo the sigmoid gives ${fixed(sigmoid.at(-1) ?? 0, 3)}. ${title} gives ${fixed(other.at(-1) ?? 0, 3)}, and ${verdict}.`;
  return (
    <>
      <div class="row spread divided">
        <Legend lines={lines} />
        <Segmented
          label="Compare the sigmoid with"
          testId="activation"
          value={settings.activation.value}
          choices={Object.entries(RIVALS).map(([name, [shown]]) => [
            name as keyof typeof RIVALS,
            shown,
          ])}
          onChange={(name) => (settings.activation.value = name)}
        />
      </div>
      <Plot
        description={`The sigmoid and ${title}, by score.`}
        lines={lines}
        x={SCORES}
        xRange={[-REACH, REACH]}
        yRange={[-1.2, 2]}
        xLabel="Score, z"
        short
        marks={[
          {
            x: Math.min(REACH, Math.max(-REACH, z)),
            label: `z = ${fixed(z, 2)}`,
            colour: "--muted",
          },
        ]}
      />
      <p class="fine" data-testid="activation-verdict" data-value={other.at(-1)}>
        {sentence}
      </p>
    </>
  );
}
