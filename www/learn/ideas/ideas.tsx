// The heading of the eight ideas. Their figures load only for a reader who is on the way to them.
import { signal, useSignal } from "@preact/signals";
import { lazyView } from "../../ui/lazy.tsx";
import { lessonData } from "../data.ts";
import { experimentAddress } from "../experiment.ts";
import { handedIn } from "./homework/hand-in.ts";
import "./ideas.css";

const Figures = lazyView(async () => (await import("./figures.tsx")).Figures);

const isWanted = signal(false);

/** The first scroll is warning enough. A tall window shows `placeholder` without one. */
function watchForReader(placeholder: HTMLElement | null) {
  if (!placeholder) return undefined;
  const want = () => (isWanted.value = true);
  const inView = new IntersectionObserver((seen) => seen.at(-1)?.isIntersecting && want());
  inView.observe(placeholder);
  addEventListener("scroll", want);
  return () => {
    inView.disconnect();
    removeEventListener("scroll", want);
  };
}

function CopyLink() {
  const outcome = useSignal("");
  async function copy() {
    try {
      await navigator.clipboard.writeText(experimentAddress());
      outcome.value = "Copied, with every setting on this page.";
    } catch {
      outcome.value = `Copy this: ${experimentAddress()}`;
    }
  }
  return (
    <div class="row">
      <span class="fine copied" role="status">
        {outcome}
      </span>
      <button type="button" data-testid="copy-link" onClick={copy}>
        Copy a link to this experiment
      </button>
    </div>
  );
}

export function Ideas() {
  return (
    <section class="ideas" aria-labelledby="ideas-title">
      <header class="row spread">
        <div>
          <h2 id="ideas-title">How it works, in eight ideas</h2>
          <p class="muted">Every figure is computed as you move it, from the photos above.</p>
        </div>
        <CopyLink />
      </header>
      {(isWanted.value || handedIn.value) && lessonData.value ? (
        <Figures />
      ) : (
        <div class="skeleton" ref={watchForReader} />
      )}
    </section>
  );
}
