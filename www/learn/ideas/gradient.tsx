// Idea 7: one photo's computation graph, forward and backward.
import type { ComponentChildren } from "preact";
import type { Graph } from "../../../pkg/whisker.js";
import { classOf } from "../data.ts";
import { chosenPhoto, settings } from "../experiment.ts";
import { SetPhoto } from "../set-photo.tsx";
import { following } from "./ask.ts";
import { Formula, fraction } from "./formula.tsx";
import "./gradient.css";
import { shownModel } from "./model.ts";
import { NudgeSliders, NudgeTable, significant } from "./nudge.tsx";
import { type FigureProps, Idea, ModelName, PhotoSlider } from "./parts.tsx";

const traced = following(() => {
  const [{ split, index }, model] = [chosenPhoto.value, shownModel.value];
  const [place, step] = [settings.weight.value, settings.nudge.value];
  return (
    model &&
    (async (lab) => ({ place, ...(await lab.graph(split, index, model.w, model.b, place, step)) }))
  );
});

type Quantity = Exclude<keyof Graph, "nudge">;

interface NodeProps {
  title: string;
  /** Each line is a name or a formula, and the quantity that it comes to. */
  forward: [string, Quantity][];
  backward: [string, Quantity][];
  graph: Graph;
  children?: ComponentChildren;
}

function GraphNode({ title, forward, backward, graph, children }: NodeProps) {
  const lines = (list: NodeProps["forward"]) =>
    list.map(([formula, name]) => (
      <p key={name}>
        <span>{formula}</span>{" "}
        <b data-testid={`graph-${name}`} data-value={graph[name]}>
          {significant(graph[name])}
        </b>
      </p>
    ));
  return (
    <li>
      <h4>{title}</h4>
      <div class="forward">{lines(forward)}</div>
      <div class="backward">
        {lines(backward)}
        {children}
      </div>
    </li>
  );
}

function Figure({ data }: FigureProps) {
  const graph = traced.value;
  if (!graph) return <div class="skeleton" />;
  const { split, index } = chosenPhoto.value;
  const [w, x] = [`w[${graph.place}]`, `x[${graph.place}]`];
  return (
    <>
      <div class="graph-photo">
        <SetPhoto data={data} split={split} index={index} />
        <div>
          <PhotoSlider data={data} />
          <p class="fine">
            It is labelled “{classOf(data, split, index)}”, so y = {graph.y}.
          </p>
          <ModelName />
        </div>
      </div>
      <p class="row spread graph-key">
        <b class="forward">Forward: the values →</b>
        <b class="backward">← Backward: the slopes of the loss</b>
      </p>
      <ol class="graph" data-testid="graph">
        <GraphNode
          title="Inputs"
          graph={graph}
          forward={[
            [w, "w"],
            [x, "x"],
            ["b", "b"],
          ]}
          backward={[
            [`d${w} = x · dz`, "dw"],
            ["db = dz", "db"],
          ]}
        />
        <GraphNode
          title="Score"
          graph={graph}
          forward={[
            ["the other w · x", "others"],
            ["z = w · x + b", "z"],
          ]}
          backward={[["dz = da · a(1 − a)", "dz"]]}
        >
          <p>That is a − y.</p>
        </GraphNode>
        <GraphNode
          title="Probability"
          graph={graph}
          forward={[["a = σ(z)", "a"]]}
          backward={[
            [graph.y ? "da = −1 / a" : "da = 1 / (1 − a)", "da"],
            ["σ’s slope, a(1 − a)", "sigmoidSlope"],
          ]}
        />
        <GraphNode
          title="Loss"
          graph={graph}
          forward={[[graph.y ? "L = −ln a" : "L = −ln(1 − a)", "loss"]]}
          backward={[]}
        >
          <p>The way back starts here.</p>
        </GraphNode>
      </ol>
      <h4 class="divided">Check it with a nudge</h4>
      <NudgeSliders />
      <NudgeTable of="loss" place={graph.place} nudge={graph.nudge} derivative={graph.dw} />
    </>
  );
}

export function GradientIdea({ data }: FigureProps) {
  const text = (
    <>
      <p>
        How does the descent know which way is downhill? Follow one weight and one photo. Going
        forward, the weight changes the score, the score changes the probability, and that changes
        the loss.
      </p>
      <p>
        Each step has a slope: how far its output moves when its input moves a little. Going
        backward, multiply the slopes. That is the chain rule. The course writes the slope of the
        loss along z as dz, and likewise da, dw and db.
      </p>
      <Formula
        parts={["dz =", fraction("∂ L", "∂ a"), "·", fraction("∂ a", "∂ z"), "= a − y"]}
        file="lesson/ideas/gradient.rs"
        rust="chain_rule"
        numpy="chain_rule"
      />
      <p>
        When y is 1, the two slopes are −1/a and a(1&nbsp;−&nbsp;a), and their product is
        a&nbsp;−&nbsp;1. When y is 0, it is a. Either way, dz is the answer less the truth. A weight
        moves z by its own x, so dw = x&nbsp;·&nbsp;dz. The bias moves z directly, so db = dz.
      </p>
      <p>
        You need not take this on trust. Add a little to the weight, h, and see how the loss
        changes. The smaller the nudge, the better dw foretells it.
      </p>
      <Formula
        parts={["dw ≈", fraction("L ( w + h ) − L ( w )", "h")]}
        file="lesson/ideas/gradient.rs"
        rust="measure"
        numpy="nudge"
      />
    </>
  );
  return (
    <Idea number={7} title="Where the gradient comes from" text={text}>
      <Figure data={data} />
    </Idea>
  );
}
