import { batch, computed, signal } from "@preact/signals";
import { count } from "../../../library/text/format.ts";
import { useScrub } from "../../ui/scrub.ts";
import { chosenPhoto, settings } from "../experiment.ts";
import { SetPhoto } from "../set-photo.tsx";
import { following } from "./ask.ts";
import { Formula, fraction, indexed } from "./formula.tsx";
import { type FigureProps, Idea, PhotoSlider, pointerShare, Slider } from "./parts.tsx";

const CHANNELS = ["Red", "Green", "Blue"];

/** The pixel under a mouse that is only passing. It is not part of the experiment. */
const hovered = signal<{ row: number; column: number } | undefined>();
const pixel = computed(
  () => hovered.value ?? { row: settings.row.value, column: settings.column.value },
);

const places = following(() => {
  const [{ split, index }, { row, column }] = [chosenPhoto.value, pixel.value];
  return (lab) => lab.places(split, index, row, column);
});

function PixelValues({ length }: { length: number }) {
  const found = places.value ?? [];
  return (
    <>
      <table aria-live="polite">
        <thead>
          <tr>
            <th scope="col">Colour</th>
            <th scope="col">0 to 255</th>
            <th scope="col">Place in x</th>
            <th scope="col">Value</th>
          </tr>
        </thead>
        <tbody>
          {found.map(({ index, byte, value }, channel) => (
            <tr
              key={channel}
              data-testid="place"
              data-index={index}
              data-byte={byte}
              data-value={value}
            >
              <th scope="row">
                <i
                  class="chip"
                  style={{
                    background: `rgb(${CHANNELS.map((_, own) => (own === channel ? byte : 0))})`,
                  }}
                />
                {CHANNELS[channel]}
              </th>
              <td>{byte}</td>
              <td>x[{index}]</td>
              <td>
                <b>{value.toFixed(3)}</b>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <div aria-hidden="true">
        <div class="vector-strip">
          <i style={{ left: `${(100 * (found[0]?.index ?? 0)) / length}%` }} />
        </div>
        <p class="row spread fine">
          <span>x[0]</span>
          <span>the whole vector</span>
          <span>x[{length - 1}]</span>
        </p>
      </div>
    </>
  );
}

function Figure({ data }: FigureProps) {
  const [height, width, channels] = data.shape;
  const { row, column } = settings;
  const point = (event: MouseEvent) => {
    const [x, y] = pointerShare(event);
    const pointed = { row: Math.floor(y * height), column: Math.floor(x * width) };
    const isPassing = event.type === "pointermove" && !event.buttons;
    batch(() => {
      hovered.value = isPassing ? pointed : undefined;
      if (!isPassing) [row.value, column.value] = [pointed.row, pointed.column];
    });
  };
  const scrub = useScrub(point, { onHover: true });
  return (
    <div class="halves">
      <div
        class="pixel-photo"
        data-testid="pixel-photo"
        {...scrub}
        onPointerLeave={() => (hovered.value = undefined)}
      >
        <SetPhoto data={data} {...chosenPhoto.value} />
        <i
          style={{
            left: `${(100 * pixel.value.column) / width}%`,
            top: `${(100 * pixel.value.row) / height}%`,
          }}
        />
      </div>
      <div class="stack">
        <PixelValues length={height * width * channels} />
        <div class="sliders">
          <Slider
            label="Row"
            shown={`${pixel.value.row}`}
            value={pixel.value.row}
            range={[0, height - 1]}
            testId="pixel-row"
            onInput={(to) => (row.value = to)}
          />
          <Slider
            label="Column"
            shown={`${pixel.value.column}`}
            value={pixel.value.column}
            range={[0, width - 1]}
            testId="pixel-column"
            onInput={(to) => (column.value = to)}
          />
        </div>
        <PhotoSlider data={data} />
      </div>
    </div>
  );
}

export function VectorIdea({ data }: FigureProps) {
  const [height, width, channels] = data.shape;
  const text = (
    <>
      <p>
        The model never sees a picture. It gets {height}&nbsp;×&nbsp;{width} pixels of red, green
        and blue, read row by row into one list of {count(height * width * channels)} numbers,
        called x. Point at a pixel to find its three.
      </p>
      <p>
        Move down one row and they jump {width * channels} places. Nothing in x says that the two
        are neighbours.
      </p>
      <Formula
        parts={[
          indexed("x", `3 ( ${width} r + c ) + k`),
          "=",
          fraction(indexed("photo", "r , c , k"), "255"),
        ]}
        file="lesson/ideas/neuron.rs"
        rust="place_in_x"
        numpy="flatten"
      />
    </>
  );
  return (
    <Idea number={1} title="A photo is a vector" text={text}>
      <Figure data={data} />
    </Idea>
  );
}
