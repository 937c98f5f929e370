import type { FileEntry } from "@zip.js/zip.js";

/** What Windows and older tools write, depending on the language of the machine. */
const LEGACY_ENCODINGS = ["shift_jis", "gbk", "big5", "euc-kr", "ibm866", "windows-1252"];
const decoders = new Map<string, TextDecoder>();

function decoded(bytes: Uint8Array, encoding: string): string | undefined {
  const decoder = decoders.get(encoding) ?? new TextDecoder(encoding, { fatal: true });
  decoders.set(encoding, decoder);
  try {
    return decoder.decode(bytes);
  } catch {
    return undefined;
  }
}

/** Names that claim to be UTF-8 and are not would all read "���", and their classes would merge. */
export function textOrEscapes(bytes: Uint8Array, encoding: string): string | undefined {
  if (encoding !== "utf-8") return undefined;
  const escaped = (byte: number) =>
    byte < 0x80 ? String.fromCharCode(byte) : `%${byte.toString(16)}`;
  return decoded(bytes, "utf-8") ?? Array.from(bytes, escaped).join("");
}

/** For a name that is not UTF-8: how its whole path reads in other encodings. */
export function spellingsOf(file: FileEntry): (() => string[]) | undefined {
  const { rawFilename } = file;
  if (file.extraFieldUnicodePath?.valid || decoded(rawFilename, "utf-8") !== undefined) return;
  return () => LEGACY_ENCODINGS.flatMap((encoding) => decoded(rawFilename, encoding) ?? []);
}
