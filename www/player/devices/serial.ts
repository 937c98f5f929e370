// Sends each new answer as a line of text, over Web Serial.
import { signal } from "@preact/signals";
import { messageOf } from "../../../library/text/format.ts";
import { dismissToast, showToast } from "../../ui/toast.ts";
import { lineOf } from "./line.ts";

/** The part of Web Serial in use, which TypeScript has no types for. */
interface Port {
  readable?: ReadableStream<Uint8Array> | null;
  writable: WritableStream<Uint8Array>;
  open(options: { baudRate: number }): Promise<void>;
  close(): Promise<void>;
}
const serial = () => (navigator as { serial?: { requestPort(): Promise<Port> } }).serial;

export const hasSerial = () => serial() !== undefined;

const BAUD_RATE = 115_200;
/** A device that has just started asks with this line. An Arduino restarts as its port opens. */
const READY = "ready";

const TOPIC = "device";
const LOST = "The device was disconnected. Plug it in, then connect again.";
const IN_USE =
  "The device did not open. Close other programs and tabs that use it, then try again.";

interface Link {
  port: Port;
  writer: WritableStreamDefaultWriter<Uint8Array>;
  reader: ReadableStreamDefaultReader<Uint8Array> | undefined;
}

let link: Link | undefined;

export const deviceState = signal<"off" | "changing" | "on">("off");

/** The newest answer, which is also what a device gets when it connects. */
export const lastLine = signal<string | undefined>();

function lose(lost: Link): void {
  if (link !== lost) return;
  showToast({ text: LOST, tone: "warning", topic: TOPIC, testId: "device-problem" });
  void disconnect();
}

function sendLast(): void {
  const [to, line] = [link, lastLine.peek()];
  if (to && line !== undefined)
    to.writer.write(new TextEncoder().encode(`${line}\n`)).catch(() => lose(to));
}

export function sendLine(label: string): void {
  lastLine.value = lineOf(label);
  sendLast();
}

/** Reading also shows at once when the device is unplugged. */
async function listen(to: Link): Promise<void> {
  let heard = "";
  while (link === to && to.reader) {
    try {
      const { value, done } = await to.reader.read();
      if (done) return;
      const lines = (heard + new TextDecoder().decode(value)).split("\n");
      heard = (lines.pop() as string).slice(-2 * READY.length);
      if (lines.some((line) => line.trim().endsWith(READY))) sendLast();
    } catch {
      // After mere noise on the wire the port has a new stream, and after an unplugging none.
      to.reader.releaseLock();
      if (!to.port.readable || link !== to) return lose(to);
      to.reader = to.port.readable.getReader();
    }
  }
}

export async function connect(): Promise<void> {
  deviceState.value = "changing";
  try {
    const port = (await serial()?.requestPort()) as Port;
    await port.open({ baudRate: BAUD_RATE });
    link = { port, writer: port.writable.getWriter(), reader: port.readable?.getReader() };
    listen(link).catch(() => link && lose(link));
    sendLast();
    dismissToast(TOPIC);
  } catch (error) {
    const { name } = error as Error;
    const text = name === "NetworkError" ? IN_USE : `The device did not open. ${messageOf(error)}`;
    // The user closed the list of ports without choosing one.
    if (name !== "NotFoundError")
      showToast({ text, tone: "error", topic: TOPIC, testId: "device-problem" });
  }
  deviceState.value = link ? "on" : "off";
}

export async function disconnect(): Promise<void> {
  if (!link) return;
  const { port, writer, reader } = link;
  link = undefined;
  deviceState.value = "changing";
  // A port that has been unplugged refuses each of these, and is closed all the same.
  await Promise.allSettled([reader?.cancel(), writer.abort()]);
  reader?.releaseLock();
  writer.releaseLock();
  await port.close().catch(() => {});
  deviceState.value = "off";
}
