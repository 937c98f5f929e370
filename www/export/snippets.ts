import { deviceExamples } from "../player/devices/examples.ts";
import type { Snippet } from "../ui/code-dialog.tsx";
import camera from "./snippets/camera.txt?raw";
import library from "./snippets/library.txt?raw";
import numpy from "./snippets/numpy.txt?raw";
import python from "./snippets/python.txt?raw";
import script from "./snippets/script.txt?raw";
import web from "./snippets/web.txt?raw";
import { type ExportedModel, labelsOf } from "./types.ts";

/** The ways to use a model's files, with its own file name and class names filled in. */
export function snippetsFor(model: ExportedModel, stem: string): Snippet[] {
  const fill = (template: string) =>
    template.replace(/\["LABELS"\]|"model\.(\w+)"/g, (_, extension?: string) =>
      JSON.stringify(extension ? `${stem}.${extension}` : labelsOf(model)),
    );
  const inputs =
    model.type === "lesson" && model.features === "pixels"
      ? "a photo’s 64×64×3 values over 255, row by row"
      : "the 1,280 values that MobileNetV4 gives before its classifier";
  const snippets = [
    {
      id: "python",
      title: "Python",
      about:
        "With ONNX Runtime. It reads photos as this page does, except camera raw files, 16-bit colour, HLG and wide-colour AVIF.",
      code: python,
    },
    {
      id: "camera",
      title: "Raspberry Pi",
      about:
        "A camera loop in Python, for a Raspberry Pi or any computer. It prints each new answer.",
      code: camera,
    },
    {
      id: "script",
      title: "Script tag",
      about:
        "Put this page, the script and the model in one folder of a web server. For a page that opens from disk, take the p5.js sketch.",
      code: script,
    },
    {
      id: "web",
      title: "Web",
      about:
        "With ONNX Runtime Web, in any page. It reads the formats that the browser shows, with transparency on white.",
      code: web,
    },
    {
      id: "library",
      title: "Whisker",
      about: "With Whisker’s own library, a much smaller download than ONNX Runtime.",
      code: library,
    },
    {
      id: "numpy",
      title: "NumPy",
      about: `The probability is sigmoid(w.T @ x + b), where x is ${inputs}.`,
      code: numpy,
    },
  ];
  const filled = snippets
    .filter(({ id }) => id !== "numpy" || model.type === "lesson")
    .map((snippet) => ({ ...snippet, code: fill(snippet.code) }));
  const devices = deviceExamples(labelsOf(model)).map((example) => ({
    ...example,
    about: `${example.about} The model runs in Use, which sends the device its answers.`,
  }));
  return [...filled, ...devices];
}
