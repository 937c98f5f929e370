import { useEffect, useRef, useState } from "preact/hooks";
import { readPhoto } from "../../../library/photos/read.ts";
import { messageOf } from "../../../library/text/format.ts";
import { ask } from "../../../library/training/ask.ts";
import type { Answer } from "../../../pkg/whisker-vision.js";
import { CameraView, useCamera } from "../../photos/camera.tsx";
import { Notice } from "../../ui/notice.tsx";
import { nameOf } from "../model/names.ts";
import { answering, type Fitted } from "../model/state.ts";
import { useScrollTo } from "../parts/viewport.ts";
import { Verdict } from "../why/verdict.tsx";

/** Faster than this, the words flicker and the battery drains. */
const PAUSE_MS = 80;

/** Waiting for a frame also waits for a hidden tab to be shown again. */
const nextTurn = () =>
  new Promise((resolve) => setTimeout(() => requestAnimationFrame(resolve), PAUSE_MS));

/** The camera, with the model's answer for the newest frame. */
export function LivePreview() {
  const camera = useCamera();
  const latestCamera = useRef(camera);
  latestCamera.current = camera;
  const [latest, setLatest] = useState<{ model: Fitted; answer: Answer }>();
  const [attempt, setAttempt] = useState(0);
  const [problem, setProblem] = useState<string>();
  const model = camera.state === "live" ? answering.value : undefined;

  const frame = useScrollTo<HTMLDivElement>(camera.state === "live");

  useEffect(() => {
    setProblem(undefined);
    if (!model) return;
    const job = new AbortController();
    const { signal } = job;
    const watch = async () => {
      for (; !signal.aborted; await nextTurn()) {
        const pixels = await latestCamera.current.grab();
        if (!pixels) continue;
        const { features } = await readPhoto(pixels, { features: model.kinds, signal });
        const [answer] = await ask(model, [features], signal);
        setLatest(answer && { model, answer });
      }
    };
    watch().catch((error) => signal.aborted || setProblem(messageOf(error)));
    return () => job.abort();
  }, [model, attempt]);

  const answer = latest?.model === model && !problem ? latest?.answer : undefined;
  return (
    <div class="live" ref={frame}>
      <CameraView camera={camera} />
      {problem && (
        <Notice tone="error">
          <p>{problem}</p>
          <button type="button" class="small" onClick={() => setAttempt(attempt + 1)}>
            Try again
          </button>
        </Notice>
      )}
      {model && answer && (
        <div
          data-testid="live-answer"
          data-label={nameOf(model.task, answer.label)}
          data-probability={answer.probabilities[answer.label]}
          data-unsure={String(answer.unsure)}
        >
          <Verdict task={model.task} answer={answer} />
        </div>
      )}
      {camera.state === "live" && !model && <p class="muted">Waiting for the model…</p>}
    </div>
  );
}
