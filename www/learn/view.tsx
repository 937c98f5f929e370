import { useLayoutEffect } from "preact/hooks";
import { Notice } from "../ui/notice.tsx";
import { Answers } from "./answers/answers.tsx";
import { lessonData, openLessonData, question } from "./data.ts";
import { SetProblems } from "./data-source.tsx";
import { dismissedLink, linkNotice, openedLink } from "./experiment.ts";
import { Gallery, Glimpse } from "./gallery.tsx";
import { Ideas } from "./ideas/ideas.tsx";
import "./learn.css";
import { OwnPhotos } from "./own/request.tsx";
import { trainOnArrival } from "./run.ts";
import { Training } from "./training.tsx";

export function LearnView() {
  void openLessonData();
  useLayoutEffect(trainOnArrival, []);
  const data = lessonData.value;
  return (
    <div class="stack learn">
      <header class="intro">
        <h1>{question.value} Watch one neuron learn.</h1>
        <p class="muted">Train logistic regression on labelled photos, then try it on your own.</p>
        <Glimpse data={data} />
      </header>
      {linkNotice.value && (
        <Notice
          tone="warning"
          testId="link-notice"
          onDismiss={() => (dismissedLink.value = openedLink.value)}
        >
          {linkNotice.value}
        </Notice>
      )}
      <SetProblems />
      <div class="bench">
        <Training data={data} />
        <Answers />
        <Gallery data={data} />
      </div>
      <Ideas />
      <OwnPhotos />
    </div>
  );
}
