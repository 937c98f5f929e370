// The one-file page.
import { signal } from "@preact/signals";
import { render } from "preact";
import "../styles/base.css";
import "../styles/controls.css";
import { unpack } from "../../library/standalone/packing.ts";
import { messageOf } from "../../library/text/format.ts";
import { usePageDrop } from "../photos/incoming.ts";
import icon from "../public/icon.svg";
import { whileBusy } from "../status.ts";
import { guardDoubleClicks } from "../ui/double-click.ts";
import { download } from "../ui/download.ts";
import { keepFocus } from "../ui/focus.ts";
import { Notice } from "../ui/notice.tsx";
import { StatusLight } from "../ui/status-light.tsx";
import { Toasts } from "../ui/toasts.tsx";
import { addPhotos } from "./answers.ts";
import type { Contents } from "./contents.ts";
import { type OpenModel, openModel } from "./model.ts";
import { Player } from "./player.tsx";

declare const CONTENTS: Contents;

const model = signal<OpenModel | undefined>();
const problem = signal<string | undefined>();

async function open(): Promise<void> {
  const { name, id, actions } = CONTENTS;
  const classIds = actions.map((_, place) => `${id}-${place}`);
  try {
    model.value = await openModel({ name, classIds, actions, file: await unpack(CONTENTS.model) });
  } catch (error) {
    problem.value = `The model in this file did not open. ${messageOf(error)}`;
  }
}

const saveNotices = async () => download("notices.txt", new Blob([await unpack(CONTENTS.notices)]));

function Opened({ model }: { model: OpenModel }) {
  usePageDrop((files) => addPhotos(files, model));
  return (
    <Player model={model} origin="Made with Whisker">
      <section class="card stack" aria-labelledby="about-title">
        <h2 id="about-title">About this page</h2>
        <p class="muted" data-testid="about">
          This one file is the whole model. It holds no training photo, only numbers that were
          learnt from them. It needs no network, and sends nothing that you show it.
        </p>
      </section>
    </Player>
  );
}

function Page() {
  return (
    <>
      <header class="masthead">
        <span class="brand">
          <img src={icon} alt="" width="28" height="28" />
          Whisker
        </span>
        <StatusLight />
      </header>
      <main>
        {model.value && <Opened model={model.value} />}
        {problem.value && <Notice tone="error">{problem.value}</Notice>}
        {!model.value && !problem.value && (
          <div class="skeleton" role="status" aria-label="Opening the model" />
        )}
      </main>
      <footer class="colophon">
        <button type="button" class="small quiet" data-testid="notices" onClick={saveNotices}>
          Licences and credits
        </button>
      </footer>
      <Toasts />
    </>
  );
}

// In a browser that is too old, public/supported.js has put a message in its place.
const place = document.getElementById("app");
if (place) {
  guardDoubleClicks();
  keepFocus();
  void whileBusy(open);
  place.replaceChildren();
  render(<Page />, place);
}
