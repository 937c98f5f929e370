import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Pixels } from "../../library/photos/types.ts";
import { toCsv } from "../../library/text/csv.ts";
import { safeFileName } from "../../library/text/file-names.ts";
import { chance, count } from "../../library/text/format.ts";
import { NOT_SURE, SORTED_COLUMNS, sortedRow } from "../../library/text/sorted.ts";
import { DropZone } from "../photos/drop-zone.tsx";
import { PixelsCanvas } from "../photos/pixels-canvas.tsx";
import { BatchProgress } from "../photos/progress.tsx";
import { classColour } from "../ui/class-colour.ts";
import { download } from "../ui/download.ts";
import {
  type Answer,
  addPhotos,
  answerPhotos,
  clearPhotos,
  type GivenPhoto,
  givenPhotos,
  progress,
  stopAnswering,
} from "./answers.ts";
import type { OpenModel } from "./model.ts";

/** Each tile on show costs time in every frame, so more show only when asked for. */
const SHOWN_AT_ONCE = 300;

interface AnswerProps {
  photo: GivenPhoto;
  model: OpenModel;
  answer: Answer;
}

function Seen({ photo, model, answer }: AnswerProps) {
  const frame = useRef<HTMLDivElement>(null);
  const [remade, setRemade] = useState<Pixels>();
  useEffect(() => {
    if (answer.seen || !frame.current) return;
    let job: AbortController | undefined;
    const observer = new IntersectionObserver((changes) => {
      job?.abort();
      setRemade(undefined);
      if (!changes.at(-1)?.isIntersecting) return;
      job = new AbortController();
      // A file that has since been moved keeps its answer, with a blank for a picture.
      model.pooled.examine(photo.file, { urgent: true, signal: job.signal }).then(
        ({ seen }) => setRemade(seen),
        () => {},
      );
    });
    observer.observe(frame.current);
    return () => {
      observer.disconnect();
      job?.abort();
    };
  }, [answer]);
  const pixels = answer.seen ?? remade;
  return (
    <div class="photo-seen" ref={frame}>
      {pixels && <PixelsCanvas pixels={pixels} testId="seen" label="What the model saw" />}
    </div>
  );
}

/** A refusal shows wherever it is in the list. */
function Tile({ photo, isShown }: { photo: GivenPhoto; isShown: boolean }) {
  const { path, outcome } = photo;
  if (!outcome.value) return isShown ? <li class="waiting" aria-hidden="true" /> : null;
  const file = (
    <span class="fine" title={path}>
      {path}
    </span>
  );
  if ("problem" in outcome.value)
    return (
      <li class="refused" data-testid="problem" data-file={path}>
        <p>{outcome.value.problem}</p>
        {file}
      </li>
    );
  const { model, answer } = outcome.value;
  const { label, probability, probabilities, unsure } = answer;
  return (
    <li
      hidden={!isShown}
      style={unsure ? {} : { "--class": classColour(probabilities.indexOf(probability)) }}
      data-testid="answer"
      data-file={path}
      data-features={model.features}
      data-label={label}
      data-probability={probability}
      data-unsure={String(unsure)}
    >
      {isShown && <Seen photo={photo} model={model} answer={answer} />}
      <p class={unsure ? "photo-label unsure" : "photo-label"}>
        <strong>{unsure ? NOT_SURE : label}</strong> {!unsure && chance(probability)}
      </p>
      {file}
    </li>
  );
}

const answered = () =>
  givenPhotos.value.flatMap(({ path, outcome }) => {
    const result = outcome.peek();
    return result && "answer" in result ? [{ path, ...result.answer }] : [];
  });

function downloadCsv(name: string): void {
  const rows = answered().map((answer) => sortedRow(answer.path, answer));
  download(safeFileName(`${name} answers.csv`), toCsv([SORTED_COLUMNS, ...rows]));
}

/** The progress, and then how many photos each class got. */
function Summary({ model }: { model: OpenModel }) {
  if (progress.value)
    return <BatchProgress progress={progress.value} label="Answering" onCancel={stopAnswering} />;
  const totals = new Map<string, number>();
  const add = (name: string, photos = 1) => totals.set(name, (totals.get(name) ?? 0) + photos);
  const answers = answered();
  for (const { label, unsure } of answers) add(unsure ? NOT_SURE : label);
  const refused = givenPhotos.value.length - answers.length;
  if (refused) add("Could not be read", refused);
  return (
    <div class="row spread">
      <p class="row photo-totals" role="status" data-testid="totals">
        {Array.from(totals, ([name, photos]) => (
          <span key={name} class="badge">
            {name}: {count(photos)}
          </span>
        ))}
      </p>
      <div class="row">
        <button
          type="button"
          class="small"
          data-testid="export-csv"
          onClick={() => downloadCsv(model.name)}
        >
          Download the answers (.csv)
        </button>
        <button type="button" class="small quiet" data-testid="clear" onClick={clearPhotos}>
          Clear
        </button>
      </div>
    </div>
  );
}

export function PhotosCard({ model }: { model: OpenModel }) {
  const photos = givenPhotos.value;
  const results = useRef<HTMLDivElement>(null);
  const newest = useRef(photos[0]);
  const [shown, setShown] = useState(SHOWN_AT_ONCE);
  useLayoutEffect(() => void answerPhotos(model), [model]);
  // Photos may be dropped anywhere, while this card is out of sight.
  useEffect(() => {
    if (photos[0] === newest.current) return;
    newest.current = photos[0];
    setShown(SHOWN_AT_ONCE);
    results.current?.scrollIntoView({ block: "nearest" });
  }, [photos]);
  return (
    <section class="card stack photos" aria-labelledby="photos-title">
      <h2 id="photos-title">Photos</h2>
      <DropZone
        onFiles={(files) => addPhotos(files, model)}
        testId="photo-input"
        title="Drop photos or a folder to get their answers"
        folders
      />
      {photos.length > 0 && (
        <>
          <div ref={results} class="photo-summary">
            <Summary model={model} />
          </div>
          <ul class="photo-answers">
            {photos.map((photo, place) => (
              <Tile key={photo.key} photo={photo} isShown={place < shown} />
            ))}
          </ul>
          {photos.length > shown && (
            <div class="row">
              <button
                type="button"
                class="small"
                data-testid="show-more"
                onClick={() => setShown(shown + SHOWN_AT_ONCE)}
              >
                Show more
              </button>
              <span class="fine">
                {count(shown)} of {count(photos.length)} show here. The CSV has every answer.
              </span>
            </div>
          )}
        </>
      )}
    </section>
  );
}
