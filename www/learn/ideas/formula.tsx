// Formulas as MathML, each with a way to its NumPy and its Rust.
import { useSignal } from "@preact/signals";
import { type ComponentChild, h, type VNode } from "preact";
import { messageOf } from "../../../library/text/format.ts";
import { whileBusy } from "../../status.ts";
import { Dialog } from "../../ui/dialog.tsx";
import python from "./lesson.py?raw";

type Part = string | VNode;

/** Text is split at spaces, and each word becomes a number, a name or an operator. */
function row(...parts: Part[]): VNode {
  const word = (text: string): ComponentChild => {
    if (/^[\d.]+$/.test(text)) return h("mn", null, text);
    if (/^\p{L}{2,}$/u.test(text)) return h("mi", { class: "word" }, text);
    return /^\p{L}$/u.test(text) ? h("mi", null, text) : h("mo", { stretchy: "false" }, text);
  };
  return h(
    "mrow",
    null,
    ...parts.flatMap((part): ComponentChild[] =>
      typeof part === "string" ? part.split(" ").map(word) : [part],
    ),
  );
}

const layout =
  (tag: string) =>
  (...slots: (Part | Part[])[]): VNode =>
    h(tag, null, ...slots.map((slot) => row(...[slot].flat())));

export const [fraction, power, indexed] = [layout("mfrac"), layout("msup"), layout("msub")];

const FILES = {
  "regression/course.rs": () => import("../../../src/regression/course.rs?raw"),
  "regression/tuned/mod.rs": () => import("../../../src/regression/tuned/mod.rs?raw"),
  "lesson/ideas/activations.rs": () => import("../../../src/lesson/ideas/activations.rs?raw"),
  "lesson/ideas/gradient.rs": () => import("../../../src/lesson/ideas/gradient.rs?raw"),
  "lesson/ideas/neuron.rs": () => import("../../../src/lesson/ideas/neuron.rs?raw"),
  "lesson/ideas/surface.rs": () => import("../../../src/lesson/ideas/surface.rs?raw"),
};

/** A function with its comments. rustfmt closes it at the indentation where it opens. */
function functionIn(source: string, name: string): string {
  const pattern = `^(?: *///.*\\n)*( *)(?:pub )?fn ${name}\\b[^]*?\\n\\1\\}`;
  const [code = "", indent = ""] = new RegExp(pattern, "m").exec(source) ?? [];
  return code.replaceAll(new RegExp(`^${indent}`, "gm"), "");
}

/** Two blank lines end a function. */
const numpyFunction = (name: string) =>
  python.split("\n\n\n").find((code) => code.startsWith(`def ${name}(`));

interface Props {
  parts: Part[];
  file?: keyof typeof FILES;
  rust: string;
  /** A function of lesson.py. */
  numpy: string;
}

function Source(props: { title: string; testId: string; code: string | undefined }) {
  return (
    <figure>
      <figcaption>{props.title}</figcaption>
      <pre class="source" data-testid={props.testId}>
        <code>{props.code}</code>
      </pre>
    </figure>
  );
}

export function Formula({ parts, file = "regression/course.rs", rust, numpy }: Props) {
  const code = useSignal<string | undefined>(undefined);
  const show = () =>
    whileBusy(async () => {
      code.value = await FILES[file]().then(
        (source) => functionIn(source.default, rust),
        messageOf,
      );
    });
  return (
    <div class="formula">
      {h("math", { displaystyle: "true" }, row(...parts))}
      <button
        type="button"
        class="source-link"
        data-testid="source-link"
        data-function={rust}
        data-numpy={numpy}
        onClick={show}
      >
        See it in NumPy and Rust
      </button>
      {code.value !== undefined && (
        <Dialog title="The formula as code" onClose={() => (code.value = undefined)}>
          <div class="sources">
            <Source title="NumPy" testId="source-numpy" code={numpyFunction(numpy)} />
            <Source title={`Rust, in src/${file}`} testId="source" code={code.value} />
          </div>
        </Dialog>
      )}
    </div>
  );
}
