// Lets the user run the lesson on two classes of their own.
import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IMPORT_TYPES } from "../../../library/import/file-kinds.ts";
import type { Progress } from "../../../library/photos/types.ts";
import { count, counted, messageOf } from "../../../library/text/format.ts";
import { PickButton } from "../../photos/drop-zone.tsx";
import type { Incoming } from "../../photos/incoming.ts";
import { BatchProgress } from "../../photos/progress.tsx";
import { whileBusy } from "../../status.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { Notice } from "../../ui/notice.tsx";
import { showToast } from "../../ui/toast.ts";
import { adoptSet } from "../data.ts";
import { train } from "../run.ts";
import { buildSet } from "./build.ts";
import "./chooser.css";
import { type Collection, collectFiles, type Offer, projectsOnOffer } from "./collections.ts";
import { ownFiles } from "./request.tsx";
import { MOST } from "./split.ts";

const close = () => (ownFiles.value = undefined);

/** One job at a time: a new one, or closing the dialog, gives up the last. */
function useJob() {
  const current = useRef<AbortController | undefined>(undefined);
  const problem = useSignal<{ message: string; file: string | undefined } | undefined>(undefined);
  const progress = useSignal<Progress | undefined>(undefined);
  const cancel = () => {
    current.current?.abort();
    progress.value = undefined;
  };
  useLayoutEffect(() => cancel, []);
  function start(work: (signal: AbortSignal) => Promise<void>, file?: string) {
    cancel();
    current.current = new AbortController();
    const { signal } = current.current;
    problem.value = undefined;
    return whileBusy(() => work(signal)).catch((error) => {
      if (signal.aborted) return;
      progress.value = undefined;
      problem.value = { message: messageOf(error), file };
    });
  }
  return { start, cancel, problem, progress };
}

type Names = [no: string, yes: string];

function ClassChoice(props: { collection: Collection; onChosen(names: Names): void }) {
  const { classes } = props.collection;
  const [first = "", second = ""] = classes.keys();
  const names = useSignal<Names>([second, first]);
  // Choosing the other side's class swaps the two.
  const choose = (label: 0 | 1, name: string) => {
    const [own, other] = [names.value[label], names.value[label ? 0 : 1]];
    const kept = other === name ? own : other;
    names.value = label ? [kept, name] : [name, kept];
  };
  return (
    <>
      <div class="two-classes">
        {([1, 0] as const).map((label) => (
          <label key={label} class="field">
            <span>{label ? "Tell this class (y = 1)" : "from this one (y = 0)"}</span>
            <select
              data-testid={`own-class-${label}`}
              value={names.value[label]}
              onChange={({ currentTarget }) => choose(label, currentTarget.value)}
            >
              {[...classes].map(([name, { length }]) => (
                <option key={name} value={name}>
                  {name} ({counted(length, "photo")})
                </option>
              ))}
            </select>
          </label>
        ))}
      </div>
      <p class="fine">
        It takes up to {count(MOST.train + MOST.test)} photos of each, and shrinks them to 64 × 64.
        It is tested on the held-out ones, or else on the last fifth.
      </p>
      <button
        type="button"
        class="primary"
        data-testid="own-start"
        data-once
        onClick={() => props.onChosen(names.value)}
      >
        Run the lesson on these
      </button>
    </>
  );
}

export function Chooser() {
  const job = useJob();
  const projects = useSignal<Offer[]>([]);
  const collections = useSignal<Collection[]>([]);
  const chosen = useSignal<Collection | undefined>(undefined);

  const open = (find: () => Promise<Collection[]>, file?: string) =>
    job.start(async (signal) => {
      [collections.value, chosen.value] = [[], undefined];
      const found = (await find()).filter(({ classes }) => classes.size > 1);
      signal.throwIfAborted();
      if (!found.length)
        throw new Error(
          "The lesson needs two classes with two photos or more each, such as two folders of photos.",
        );
      [collections.value, chosen.value] = [found, found[0]];
    }, file);

  const openFiles = (files: Incoming[]) =>
    open(() => collectFiles(files), files[0]?.path.split("/")[0]);

  const run = (collection: Collection, names: Names) =>
    job.start(async (signal) => {
      const onProgress = (progress: Progress) => (job.progress.value = progress);
      const { file, notes } = await buildSet(collection, names, signal, onProgress);
      signal.throwIfAborted();
      await adoptSet(file);
      close();
      train();
      // After the dialog has given the focus back.
      setTimeout(() => scrollTo(0, 0));
      if (notes.length) showToast({ tone: "warning", text: notes.join(" ") });
    });

  useLayoutEffect(() => {
    void whileBusy(async () => {
      projects.value = await projectsOnOffer();
    });
  }, []);
  const files = ownFiles.value;
  useLayoutEffect(() => {
    if (files?.length) void openFiles(files);
  }, [files]);

  const [collection, problem, progress] = [chosen.value, job.problem.value, job.progress.value];
  return (
    <Dialog title="Use your own photos" onClose={close}>
      <p class="muted">
        Choose a zip or a folder with one folder of photos for each class
        {projects.value.length > 0 && ", or one of your Teach projects"}.
      </p>
      <div class="row own-sources">
        <PickButton accept={IMPORT_TYPES} testId="own-input" onFiles={openFiles}>
          Choose a zip
        </PickButton>
        <PickButton folder onFiles={openFiles}>
          Choose a folder
        </PickButton>
        {projects.value.map((offer) => (
          <button
            key={offer.id}
            type="button"
            data-testid="own-project"
            onClick={() => open(async () => [await offer.open()])}
          >
            {offer.name}
          </button>
        ))}
      </div>
      {collections.value.length > 1 ? (
        <label class="field">
          <span>These files can be read in more than one way</span>
          <select
            onChange={({ currentTarget }) =>
              (chosen.value = collections.value[currentTarget.selectedIndex])
            }
          >
            {collections.value.map(({ title }) => (
              <option key={title}>{title}</option>
            ))}
          </select>
        </label>
      ) : (
        collection && <h3 class="own-title">{collection.title || "Your photos"}</h3>
      )}
      {collection && (
        <ClassChoice
          key={collection}
          collection={collection}
          onChosen={(names) => run(collection, names)}
        />
      )}
      {progress && (
        <BatchProgress label="Reading photos" progress={progress} onCancel={job.cancel} />
      )}
      {problem && (
        <Notice tone="error">
          <span data-testid="problem" data-file={problem.file}>
            {problem.file && <b>{problem.file}: </b>}
            {problem.message}
          </span>
        </Notice>
      )}
    </Dialog>
  );
}
