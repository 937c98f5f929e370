// Stand-ins for what the Use view talks to: a camera, a voice and a serial port.
import { all, click, id } from "./page.js";
import { press } from "./teach.js";

/** Runs in the page. `show(bytes)` then puts a picture before the camera, and `wire` is what the port got. */
export function addStandIns() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 160, height: 120 });
  const context = canvas.getContext("2d");
  let picture;
  const paint = () => picture && context.drawImage(picture, 0, 0, canvas.width, canvas.height);
  setInterval(paint, 40);
  window.show = async (bytes) => {
    picture = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
    paint();
    // In WebKitGTK a canvas's stream stays at its first picture, so each picture gets a new stream.
    const video = document.querySelector("video");
    if (navigator.vendor.startsWith("Apple") && video?.srcObject) {
      video.srcObject = canvas.captureStream();
      await video.play();
    }
  };
  const define = (owner, name, value) =>
    Object.defineProperty(owner, name, { value, configurable: true });
  define(navigator, "mediaDevices", {
    getUserMedia: async () => canvas.captureStream(),
    enumerateDevices: async () => [],
  });

  window.spoken = [];
  define(window, "speechSynthesis", { cancel() {}, speak: ({ text }) => spoken.push(text) });
  define(window, "SpeechSynthesisUtterance", function (text) {
    this.text = text;
  });

  window.wire = "";
  window.port = {
    async open({ baudRate }) {
      Object.assign(port, {
        baudRate,
        readable: new ReadableStream({ start: (device) => Object.assign(port, { device }) }),
        writable: new WritableStream({
          write(bytes) {
            window.wire += new TextDecoder().decode(bytes);
          },
        }),
      });
    },
    async close() {
      if (port.readable?.locked || port.writable.locked) throw new TypeError("It is in use.");
      port.baudRate = undefined;
    },
  };
  define(navigator, "serial", { requestPort: async () => port });
}

export const show = (page, bytes) => page.evaluate((given) => window.show(given), [...bytes]);

/** Waits until the camera's answer is this. */
export const liveAnswer = (page, label) =>
  page.waitForFunction(
    (selector, wanted) => document.querySelector(selector)?.dataset.label === wanted,
    { polling: 50, timeout: 30_000 },
    id("live-answer"),
    label,
  );

export const inAction = (place, testId) => `${id("action")}:nth-child(${place + 1}) ${id(testId)}`;

/** `[file, label]` of each answer. */
export const labelled = async (page) =>
  (await all(page, "answer")).map(({ file, label }) => [file, label]);

/** The code that a dialog's button offers under this name. */
export async function snippetOf(page, button, name) {
  await click(page, button);
  await page.waitForSelector("dialog");
  const tab = `${id("snippet-choice")} [value="${name}"]`;
  await press(page, tab);
  await page.waitForSelector(`${tab}[aria-pressed="true"]`);
  return page.$eval(id("snippet"), (code) => code.textContent);
}

export async function closeDialog(page) {
  await press(page, 'dialog [aria-label="Close"]');
  await page.waitForSelector("dialog", { hidden: true });
}
