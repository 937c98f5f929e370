// Idea 8: the same pass for all the training photos at once, with the shapes.
import { settings } from "../experiment.ts";
import { SetPhoto } from "../set-photo.tsx";
import { following } from "./ask.ts";
import { Formula, fraction, power } from "./formula.tsx";
import { shownModel } from "./model.ts";
import { NudgeSliders, NudgeTable, significant } from "./nudge.tsx";
import { type FigureProps, Idea, ModelName } from "./parts.tsx";

const traced = following(() => {
  const [model, place, step] = [shownModel.value, settings.weight.value, settings.nudge.value];
  return model && (async (lab) => ({ place, ...(await lab.batch(model.w, model.b, place, step)) }));
});

function Block({ name, shape, form }: { name: string; shape: number[]; form: string }) {
  return (
    <div data-testid="shape">
      <i class={form}>{name}</i> ({shape.join(", ")})
    </div>
  );
}

function Figure({ data }: FigureProps) {
  const batch = traced.value;
  if (!batch) return <div class="skeleton" />;
  const { place, dw, db } = batch;
  const [n, m] = [dw.length, batch.y.length];
  const photos = [...new Set([0, 1, 2, m - 1])].filter((photo) => photo < m);
  const rows = { [`X[${place}]`]: batch.x, Z: batch.z, A: batch.a, Y: batch.y, dZ: batch.dz };
  return (
    <>
      <ModelName />
      <table class="numbers columns" data-testid="batch" data-db={db}>
        <caption class="fine">
          Each photo is a column. Here are {photos.length} of the {m}, and every row has the shape
          (1,&nbsp;{m}).
        </caption>
        <thead>
          <tr>
            <td />
            {photos.map((photo) => (
              <th key={photo} scope="col">
                <SetPhoto data={data} split="train" index={photo} />
                <span aria-hidden="true">{photo}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {Object.entries(rows).map(([name, values]) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              {photos.map((photo) => (
                <td key={photo}>{significant(values[photo] ?? 0, 3)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <div class="blocks">
        <Block name="X" shape={[n, m]} form="matrix" />
        <span>×</span>
        <Block name="dZᵀ" shape={[m, 1]} form="short" />
        <span>÷ {m} =</span>
        <Block name="dw" shape={[n, 1]} form="long" />
      </div>
      <p class="fine tabular">
        Multiply the first row of the table by the last, photo by photo, and take the mean: dw[
        {place}] = <b>{significant(dw[place] ?? 0)}</b>. The mean of dZ alone is db ={" "}
        <b>{significant(db)}</b>.
      </p>
      <h4 class="divided">Check it with a nudge</h4>
      <NudgeSliders idPrefix="batch-" />
      <NudgeTable of="cost" place={place} nudge={batch.nudge} derivative={dw[place] ?? 0} />
    </>
  );
}

export function BatchIdea({ data }: FigureProps) {
  const text = (
    <>
      <p>
        The cost is the mean of the photos’ losses, so its slope is the mean of their slopes. That
        is where the 1/m comes from: m is the number of photos.
      </p>
      <p>
        No loop is needed. Stand the photos side by side as the columns of a matrix, X. One product
        gives every score, and a second gives the slope along every weight. The course calls this
        vectorising.
      </p>
      <Formula
        parts={["dw =", fraction("1", "m"), "X", power("( A − Y )", "T")]}
        rust="forward_and_backward"
        numpy="propagate"
      />
      <p>
        If your own code fails, print the shapes. In a product, the two inner numbers must be equal,
        and the outer two are the shape of the result. dw must have the shape of w.
      </p>
    </>
  );
  return (
    <Idea number={8} title="All the photos at once" text={text}>
      <Figure data={data} />
    </Idea>
  );
}
