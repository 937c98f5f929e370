import { Notice } from "../../ui/notice.tsx";
import { lessonData } from "../data.ts";
import { labProblem } from "./ask.ts";
import { BatchIdea } from "./batch.tsx";
import { Ending } from "./ending.tsx";
import { GradientIdea } from "./gradient.tsx";
import { HomeworkCheck } from "./homework/homework.tsx";
import "./figures.css";
import { LossesIdea } from "./losses.tsx";
import { NeuronIdea } from "./neuron.tsx";
import { OverfittingIdea } from "./overfitting.tsx";
import { RateIdea } from "./rate.tsx";
import { SurfacesIdea } from "./surfaces.tsx";
import { VectorIdea } from "./vector.tsx";

export function Figures() {
  const data = lessonData.value;
  if (!data) return null;
  return (
    <>
      {labProblem.value && <Notice tone="error">{labProblem.value}</Notice>}
      <VectorIdea data={data} />
      <NeuronIdea data={data} />
      <LossesIdea data={data} />
      <SurfacesIdea />
      <RateIdea />
      <OverfittingIdea data={data} />
      <GradientIdea data={data} />
      <BatchIdea data={data} />
      <HomeworkCheck data={data} />
      <Ending />
    </>
  );
}
