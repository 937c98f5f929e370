import type { Snippet } from "../../ui/code-dialog.tsx";
import arduino from "./arduino.txt?raw";
import { lineOf } from "./line.ts";
import microbit from "./microbit.txt?raw";

/** A program for each kind of device, with the names that it will be sent. */
export function deviceExamples(labels: readonly string[]): Snippet[] {
  const names = labels.map((label) => JSON.stringify(lineOf(label))).join(", ");
  return [
    {
      id: "microbit",
      title: "micro:bit",
      about: "In MicroPython. It shows a picture for each class, and a question mark for not sure.",
      code: microbit.replace('"LABELS"', () => names),
    },
    {
      id: "arduino",
      title: "Arduino",
      about: "It lights the board’s LED for the first class, and turns on one pin for each class.",
      // C++ would read two question marks and a sign as one character.
      code: arduino.replace('"LABELS"', () => names.replace(/(?<=\?)\?/g, "\\?")),
    },
  ];
}
