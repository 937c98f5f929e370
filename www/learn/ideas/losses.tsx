import { fixed } from "../../../library/text/format.ts";
import { Plot } from "../../ui/plot.tsx";
import { Segmented } from "../../ui/segmented.tsx";
import { classOf } from "../data.ts";
import { choosePhoto, chosenPhoto } from "../experiment.ts";
import { SetPhoto, SPLIT_NAMES } from "../set-photo.tsx";
import { Formula, fraction, indexed } from "./formula.tsx";
import { shownModel } from "./model.ts";
import { type FigureProps, Idea, ModelName, Slider } from "./parts.tsx";

function Figure({ data }: FigureProps) {
  const { split, index } = chosenPhoto.value;
  const result = shownModel.value?.evaluation[split];
  if (!result) return <div class="skeleton" />;
  const { losses, probabilities, cost } = result;
  const order = [...losses.keys()].sort((a, b) => (losses[b] ?? 0) - (losses[a] ?? 0));
  const sorted = order.map((photo) => losses[photo] ?? 0);
  const place = order.indexOf(index) + 1;
  const open = (rank: number) => choosePhoto(split, order[Math.round(rank) - 1] ?? index);
  return (
    <>
      <div class="row spread">
        <Segmented
          label="Whose losses"
          value={split}
          choices={[
            ["train", "Training photos"],
            ["test", "Test photos"],
          ]}
          onChange={(name) => choosePhoto(name, 0)}
        />
        <ModelName />
      </div>
      <div class="with-photo" data-testid="losses" data-cost={cost}>
        <Plot
          description={`Each photo's loss, from ${fixed(sorted[0] ?? 0, 3)} down to ${fixed(sorted.at(-1) ?? 0, 3)}. Their mean, the cost, is ${fixed(cost, 3)}.`}
          lines={[{ label: "Loss", values: sorted, colour: "--accent", bars: true }]}
          x={order.map((_, rank) => rank + 1)}
          xRange={[0.5, order.length + 0.49]}
          xLabel="Photos, from worst to best"
          marks={[
            { y: cost, label: `Cost, the mean: ${fixed(cost, 3)}`, colour: "--contrast" },
            { x: place, label: `Photo ${index}`, colour: "--text" },
          ]}
          onPoint={open}
        />
        <figure data-testid="loss-photo" data-index={index} data-loss={losses[index]}>
          <SetPhoto data={data} split={split} index={index} />
          <figcaption>
            {SPLIT_NAMES[split]} photo {index} is labelled “{classOf(data, split, index)}”. The
            model gives “{data.classes[1]}” {fixed(probabilities[index] ?? 0, 3)}, so its loss is{" "}
            <b>{fixed(losses[index] ?? 0, 3)}</b>.
          </figcaption>
        </figure>
      </div>
      <Slider
        label="Place"
        shown={`${place} of ${order.length}`}
        value={place}
        range={[1, order.length]}
        testId="loss-rank"
        onInput={open}
      />
    </>
  );
}

export function LossesIdea({ data }: FigureProps) {
  const text = (
    <>
      <p>
        The loss says how wrong the model is about one photo. It is near 0 for a sure, right answer,
        0.693 for a coin toss, and has no limit for a sure, wrong one.
      </p>
      <Formula parts={["L = − y ln a − ( 1 − y ) ln ( 1 − a )"]} rust="loss" numpy="loss" />
      <p>
        The cost is the mean loss of all the photos, and the one number that training lowers. Pick
        the tallest bars to meet the photos that weigh on it most.
      </p>
      <Formula
        parts={["J =", fraction("1", "m"), indexed("∑", "i"), indexed("L", "i")]}
        rust="forward_and_backward"
        numpy="cost"
      />
    </>
  );
  return (
    <Idea number={3} title="Loss and cost" text={text}>
      <Figure data={data} />
    </Idea>
  );
}
