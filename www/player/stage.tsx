// The camera, with the answer over it.
import { useSignal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { chance, count, messageOf } from "../../library/text/format.ts";
import { NOT_SURE } from "../../library/text/sorted.ts";
import { CameraView, useCamera } from "../photos/camera.tsx";
import { PickButton } from "../photos/drop-zone.tsx";
import { classColour } from "../ui/class-colour.ts";
import { Notice } from "../ui/notice.tsx";
import { actionsOf, speak } from "./actions.ts";
import { addPhotos } from "./answers.ts";
import { appearances, forgetLiveAnswer, live, watch } from "./live.ts";
import type { OpenModel } from "./model.ts";
import { UNSURE } from "./steady.ts";

function Verdict() {
  if (!live.value) return <p class="stage-answer waiting">Looking…</p>;
  const { model, shown, probabilities, frames } = live.value;
  const isUnsure = shown === UNSURE;
  const label = model.labels[shown] ?? NOT_SURE;
  const text = actionsOf(model)[shown]?.text;
  const size = (words: string) => ({ "--letters": [...words].length });
  return (
    <>
      {text && (
        <p class="stage-text" data-testid="action-text" style={size(text)}>
          {text}
        </p>
      )}
      <p
        class={isUnsure ? "stage-answer unsure" : "stage-answer"}
        style={isUnsure ? {} : { "--class": classColour(shown) }}
        data-testid="live-answer"
        data-label={label}
        data-probability={probabilities[shown]}
        data-unsure={String(isUnsure)}
        data-frames={frames}
      >
        <strong role="status" style={size(label)}>
          {label}
        </strong>
        <span>{isUnsure ? "No class fits this" : chance(probabilities[shown] ?? 0)}</span>
      </p>
    </>
  );
}

function Counts({ model }: { model: OpenModel }) {
  const actions = actionsOf(model);
  return (
    <ul class="stage-counts" aria-label="Counts">
      {model.classIds.map((id, place) => {
        const [label, times] = [model.labels[place], appearances.value.get(id) ?? 0];
        return (
          actions[place]?.counts && (
            <li
              key={id}
              style={{ "--class": classColour(place) }}
              data-testid="count"
              data-label={label}
              data-count={times}
            >
              <span>{label}</span> <strong>{count(times)}</strong>
            </li>
          )
        );
      })}
    </ul>
  );
}

function Watching({ model }: { model: OpenModel }) {
  const camera = useCamera();
  const isLive = camera.state === "live";
  const [problem, setProblem] = useState<string>();

  useEffect(() => {
    if (!isLive || problem) return forgetLiveAnswer();
    const job = new AbortController();
    watch(camera.video, model, job.signal).catch(
      (error) => job.signal.aborted || setProblem(messageOf(error)),
    );
    return () => job.abort();
  }, [model, isLive, problem]);
  useEffect(() => forgetLiveAnswer, []);

  return (
    <>
      <CameraView camera={camera} />
      {isLive && !problem && <Verdict />}
      {isLive && problem && (
        <Notice tone="error" testId="live-problem">
          <p>{problem}</p>
          <button type="button" class="small" onClick={() => setProblem(undefined)}>
            Try again
          </button>
        </Notice>
      )}
    </>
  );
}

/** The stage fills the window by its style, which also serves an iPhone, with no full screen. */
function useFullScreen() {
  const isFull = useSignal(false);
  useEffect(() => {
    if (!isFull.value) return;
    const listening = new AbortController();
    const leaveIf = (isOver: boolean) => {
      if (isOver) isFull.value = false;
    };
    addEventListener("fullscreenchange", () => leaveIf(!document.fullscreenElement), listening);
    addEventListener("keydown", ({ key }) => leaveIf(key === "Escape"), listening);
    return () => {
      listening.abort();
      if (document.fullscreenElement) void document.exitFullscreen();
    };
  }, [isFull.value]);
  const toggle = () => {
    isFull.value = !isFull.value;
    if (isFull.value) document.documentElement.requestFullscreen?.().catch(() => {});
  };
  return [isFull.value, toggle] as const;
}

export function Stage({ model }: { model: OpenModel }) {
  const [isOn, setOn] = useState(false);
  const [isFull, toggleFull] = useFullScreen();
  const start = () => {
    setOn(true);
    // iOS allows speech only once a tap has started some.
    if (actionsOf(model).some(({ speaks }) => speaks)) speak("");
  };
  return (
    <section class="stage" aria-label="Camera" data-testid="stage" data-full={String(isFull)}>
      {isOn ? (
        <Watching model={model} />
      ) : (
        <div class="stage-start">
          <h2>Show it something</h2>
          <p>Whatever it sees stays on this device.</p>
          <div class="row">
            <button type="button" class="primary" data-testid="live" onClick={start}>
              Start the camera
            </button>
            {!isFull && (
              <PickButton onFiles={(files) => addPhotos(files, model)}>Choose photos</PickButton>
            )}
          </div>
        </div>
      )}
      <div class="stage-top">
        <Counts model={model} />
        <div class="row">
          {isOn && (
            <button type="button" data-testid="stop-camera" onClick={() => setOn(false)}>
              Stop
            </button>
          )}
          <button
            type="button"
            data-testid="full-screen"
            data-once
            onClick={() => {
              if (!isFull && !isOn) start();
              toggleFull();
            }}
          >
            {isFull ? "Leave full screen" : "Full screen"}
          </button>
        </div>
      </div>
    </section>
  );
}
