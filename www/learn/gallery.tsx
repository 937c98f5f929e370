import { count } from "../../library/text/format.ts";
import "./gallery.css";
import { Segmented } from "../ui/segmented.tsx";
import { classOf, fewPhotos } from "./data.ts";
import { DataSource, SetProgress } from "./data-source.tsx";
import { choosePhoto, chosenPhoto } from "./experiment.ts";
import { SetPhoto, SPLIT_NAMES } from "./set-photo.tsx";
import type { LessonData } from "./types.ts";

const PAGE = 20;
const SPLITS = ["train", "test"] as const;

function Shapes({ data }: { data: LessonData }) {
  const [height, width, channels] = data.shape;
  return (
    <table class="shapes" data-testid="shapes">
      <thead>
        <tr>
          <th scope="col">Shape</th>
          <th scope="col">As photos</th>
          <th scope="col">Flattened, X</th>
        </tr>
      </thead>
      <tbody>
        {SPLITS.map((split) => (
          <tr key={split}>
            <th scope="row">{SPLIT_NAMES[split]}</th>
            <td>({[data[split].labels.length, ...data.shape].join(", ")})</td>
            <td>
              ({height * width * channels}, {data[split].labels.length})
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Browser({ data }: { data: LessonData }) {
  const { split, index: chosen } = chosenPhoto.value;
  const { labels } = data[split];
  const first = chosen - (chosen % PAGE);
  const shown = Array.from(labels.subarray(first, first + PAGE), (_, offset) => first + offset);
  const ones = labels.filter(Boolean).length;
  const pages = Math.ceil(labels.length / PAGE);
  const turn = (by: number) => choosePhoto(split, ((first / PAGE + by + pages) % pages) * PAGE);
  return (
    <>
      <Segmented
        label="Which photos"
        testId="split"
        value={split}
        choices={SPLITS.map((name) => [
          name,
          `${SPLIT_NAMES[name]} · ${count(data[name].labels.length)}`,
        ])}
        onChange={(name) => choosePhoto(name, 0)}
      />
      <p class="fine">
        {split === "train" ? "It learns from these" : "It never learns from these"}: {count(ones)}{" "}
        {data.classes[1]} (y&nbsp;=&nbsp;1), {count(labels.length - ones)} {data.classes[0]}{" "}
        (y&nbsp;=&nbsp;0).
      </p>
      <ul class="thumbnails">
        {shown.map((index) => (
          <li key={index}>
            <button
              type="button"
              class="thumbnail"
              aria-pressed={index === chosen}
              data-testid="set-photo"
              data-index={index}
              data-label={classOf(data, split, index)}
              onClick={() => choosePhoto(split, index)}
            >
              <SetPhoto data={data} split={split} index={index} />
              <span aria-hidden="true">
                {index} <b class={labels[index] ? "positive" : ""}>{classOf(data, split, index)}</b>
              </span>
            </button>
          </li>
        ))}
      </ul>
      <div class="row spread">
        <button type="button" class="small" aria-label="Earlier photos" onClick={() => turn(-1)}>
          ←
        </button>
        <span class="fine" aria-live="polite">
          {first} to {shown.at(-1)}
        </span>
        <button
          type="button"
          class="small"
          aria-label="Later photos"
          data-testid="later-photos"
          onClick={() => turn(1)}
        >
          →
        </button>
      </div>
      <Shapes data={data} />
    </>
  );
}

/** On a narrow screen the gallery is far down, so a few of its photos open the page. */
export function Glimpse({ data }: { data: LessonData | undefined }) {
  return (
    <ul class="thumbnails glimpse" aria-label="Some of the photos">
      {data &&
        fewPhotos(data, "train", 3).map((index) => (
          <li key={index} class="thumbnail" data-testid="glimpse">
            <SetPhoto data={data} split="train" index={index} />
            <span aria-hidden="true">{classOf(data, "train", index)}</span>
          </li>
        ))}
    </ul>
  );
}

export function Gallery({ data }: { data: LessonData | undefined }) {
  return (
    <section class="card stack gallery" aria-labelledby="gallery-title">
      <h2 id="gallery-title">The photos</h2>
      {data ? (
        <Browser data={data} />
      ) : (
        <div class="skeleton">
          <SetProgress />
        </div>
      )}
      {data && <DataSource data={data} />}
    </section>
  );
}
