import { useId } from "preact/hooks";
import { counted } from "../../../library/text/format.ts";
import { labelPhotos, type Naming, naming } from "../../project/edits.ts";
import { classes, pile } from "../../project/store.ts";
import { PhotoGrid } from "../classes/photo-grid.tsx";
import { Action } from "../parts/action.tsx";
import { NameInput } from "../parts/name-input.tsx";
import { type Cluster, clusters, drawn } from "./map.ts";

const idsOf = (photos: Cluster["photos"]) => photos.map(({ id }) => id);

/** A folder of loose photos may have been one class after all. */
function WholeFolder() {
  const folder = /^([^/]+)\//.exec(pile.value[0]?.path ?? "")?.[1];
  if (!folder?.trim() || !pile.value.every(({ path }) => path.startsWith(`${folder}/`)))
    return null;
  return (
    <Action
      testId="name-after-folder"
      onClick={() => labelPhotos(idsOf(pile.peek()), naming(folder), "given")}
    >
      <span class="clipped">These are all “{folder}”</span>
    </Action>
  );
}

/** The pile with similar photos together, to be named in one go. */
export function Clusters() {
  const names = useId();
  const count = clusters.value.length;
  // Nobody has looked at each photo of a group, so its labels are no evidence for the report.
  const name =
    ({ photos }: Cluster) =>
    (typed: Naming) =>
      labelPhotos(idsOf(photos), typed, "accepted");
  return (
    <>
      <div class="row spread">
        <p class="fine">
          Similar photos are grouped. If a group shows one kind of thing, you can name it in one go.
        </p>
        <WholeFolder />
      </div>
      <datalist id={names}>
        {classes.value.map(({ id, name }) => (
          <option key={id} value={name} />
        ))}
      </datalist>
      <div class="photo-groups">
        {clusters.value.map((cluster, place) => {
          const { number, photos } = cluster;
          const waiting = count > 1 ? "Still to be studied" : "Studying the photos…";
          const title = number === undefined ? waiting : `Group ${place + 1}`;
          return (
            <div
              key={`${drawn.value?.serial} ${number}`}
              class="photo-group"
              data-testid="cluster"
              data-count={photos.length}
            >
              <header>
                <h4>
                  {title} <span class="fine">{counted(photos.length, "photo")}</span>
                </h4>
                {number !== undefined && (
                  <NameInput
                    label="Name this group"
                    action="Label all"
                    testId="name-cluster"
                    list={names}
                    onName={name(cluster)}
                  />
                )}
              </header>
              <PhotoGrid photos={photos} label={title} rows={2} />
            </div>
          );
        })}
      </div>
    </>
  );
}
