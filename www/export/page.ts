// The one-file page: www/player/page.tsx, with the engine and the model inside.
import { literal, withEngine } from "../../library/standalone/link.ts";
import { pack } from "../../library/standalone/packing.ts";
import styles from "../../target/standalone/page.css?raw";
import pageUrl from "../../target/standalone/page.js?url";
import { actionsOf } from "../player/actions.ts";
import type { Contents } from "../player/contents.ts";
import { engineFiles, NOTICES_URL, siteFile, siteText } from "./engine.ts";
import { onnxFileToShare } from "./onnx.ts";
import template from "./page.html?raw";
import type { ExportedModel } from "./types.ts";

/** Text as it stands between two tags. */
const escaped = (text: string) =>
  Object.assign(document.createElement("p"), { textContent: text }).innerHTML;

export async function pageFile(model: ExportedModel, name: string): Promise<Blob> {
  if (model.type === "lesson") throw new Error("Download the .onnx file, and open that in Use.");
  const [packedModel, notices, code, supported] = await Promise.all([
    onnxFileToShare(model).then(pack),
    siteFile(NOTICES_URL).then(pack),
    Promise.all([siteText(pageUrl), engineFiles()]).then((parts) => withEngine(...parts)),
    siteText("./supported.js"),
  ]);
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const contents: Contents = { name, id, actions: actionsOf(model), model: packedModel, notices };
  const parts: Record<string, string> = {
    title: `<title>${escaped(name)}</title>`,
    styles: `<style>${styles}</style>`,
    scripts: [supported, `const CONTENTS = ${literal(contents)};\n${code}`]
      .map((script) => `<script>${script}</script>`)
      .join("\n"),
  };
  const html = template.replace(/<!-- (\w+) -->/g, (_, part: string) => parts[part] ?? "");
  return new Blob([html], { type: "text/html" });
}
