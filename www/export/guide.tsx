import type { ComponentChildren } from "preact";
import { CodeDialog } from "../ui/code-dialog.tsx";
import { snippetsFor } from "./snippets.ts";
import type { ExportedModel } from "./types.ts";

interface Props {
  model: ExportedModel;
  stem: string;
  /** Downloads the script that the script tag's snippet names. */
  scriptButton: ComponentChildren;
  onClose: () => void;
}

/** How to use the downloaded files, with code to copy. */
export function Guide({ model, stem, scriptButton, onClose }: Props) {
  const snippets = snippetsFor(model, stem).map((snippet) =>
    snippet.id === "script" ? { ...snippet, button: scriptButton } : snippet,
  );
  return (
    <CodeDialog title="Use the model elsewhere" snippets={snippets} onClose={onClose}>
      <code>{stem}.onnx</code> takes a photo of any size. The resizing and the class names are
      inside it, so for the same pixels it answers as this page does.
    </CodeDialog>
  );
}
