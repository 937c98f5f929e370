import { Notice } from "../ui/notice.tsx";
import { Answers } from "./answers/answers.tsx";
import { lessonData, openLessonData } from "./data.ts";
import { DataProblems } from "./data-source.tsx";
import { linkNotice, openedLink } from "./experiment.ts";
import { Gallery } from "./gallery.tsx";
import { Ideas } from "./ideas/ideas.tsx";
import "./learn.css";
import { Training } from "./training.tsx";

export function LearnView() {
  void openLessonData();
  const data = lessonData.value;
  return (
    <div class="stack learn">
      <header class="intro">
        <h1>Cat or not? Watch one neuron learn.</h1>
        <p class="muted">Train logistic regression on labelled photos, then try it on your own.</p>
      </header>
      {linkNotice.value && (
        <Notice
          tone="warning"
          testId="link-notice"
          onDismiss={() => (openedLink.value = undefined)}
        >
          {linkNotice.value}
        </Notice>
      )}
      <DataProblems />
      <div class="bench">
        <Training data={data} />
        <Answers />
        <Gallery data={data} />
      </div>
      <Ideas />
    </div>
  );
}
