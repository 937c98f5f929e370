// Files as text inside a script: gzip, then 13 bits to two characters. That is 8% shorter than base64.
import type { Bytes } from "../bytes.ts";

/** The 91 visible ASCII characters that need no escape in a string in a `script` element. */
const DIGITS = Uint8Array.from({ length: 94 }, (_, at) => 33 + at).filter(
  (code) => !'"\\<'.includes(String.fromCharCode(code)),
);
const BASE = DIGITS.length;
const BITS = 13;

async function through(bytes: Bytes, stream: GenericTransformStream): Promise<Bytes> {
  // No Blob, which WebKit does not let a worker read in a page from disk.
  const output = new Response(bytes).body?.pipeThrough(stream);
  return new Uint8Array(await new Response(output).arrayBuffer());
}

export async function pack(file: Bytes): Promise<string> {
  const bytes = await through(file, new CompressionStream("gzip"));
  const text = new Uint8Array(2 * Math.ceil((8 * bytes.length) / BITS));
  for (let at = 0, read = 0, held = 0, count = 0; at < text.length; at += 2) {
    for (; count < BITS; count += 8) held |= (bytes[read++] ?? 0) << count;
    const value = held % 2 ** BITS;
    text[at] = DIGITS[value % BASE] as number;
    text[at + 1] = DIGITS[Math.floor(value / BASE)] as number;
    held >>= BITS;
    count -= BITS;
  }
  // The last pair may hold a byte of padding, so the length goes first.
  return `${bytes.length} ${new TextDecoder().decode(text)}`;
}

export function unpack(text: string): Promise<Bytes> {
  const values = new Uint8Array(128);
  for (const [value, code] of DIGITS.entries()) values[code] = value;
  const bytes = new Uint8Array(Number.parseInt(text, 10));
  let read = text.indexOf(" ") + 1;
  const next = () => values[text.charCodeAt(read++)] as number;
  for (let at = 0, held = 0, count = 0; at < bytes.length; at++) {
    if (count < 8) {
      held |= (next() + BASE * next()) << count;
      count += BITS;
    }
    bytes[at] = held;
    held >>= 8;
    count -= 8;
  }
  return through(bytes, new DecompressionStream("gzip"));
}
