// Zips and tables from Windows do not say how their text is encoded, so the user has to choose.

/** A machine's language decides both encodings. */
export interface Alphabet {
  id: string;
  title: string;
  /** The encoding of a zip's names, and that of a spreadsheet's CSV. */
  names: string;
  tables: string;
  language?: RegExp;
}

const alphabet = (id: string, title: string, language?: RegExp, tables = id): Alphabet => ({
  id,
  title,
  names: id,
  tables,
  language,
});

const ALPHABETS = [
  alphabet("cp850", "Western European", undefined, "windows-1252"),
  alphabet("shift_jis", "Japanese", /^ja/),
  alphabet("gbk", "simplified Chinese", /^zh(?!-(TW|HK|Hant))/),
  alphabet("big5", "traditional Chinese", /^zh-(TW|HK|Hant)/),
  alphabet("euc-kr", "Korean", /^ko/),
  alphabet("ibm866", "Cyrillic", /^(ru|uk|be|bg)/, "windows-1251"),
  alphabet("windows-1252", "Western European (Windows)"),
];

/** Bytes 128 to 255 of code page 850, which `TextDecoder` lacks. */
const CP850 =
  "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐└┴┬├─┼ãÃ╚╔╩╦╠═╬¤" +
  "ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u00ad±‗¾¶§÷¸°¨·¹³²■\u00a0";

const decoders = new Map<string, TextDecoder>();

/** Gives nothing for bytes that are not text in this encoding. */
export function decoded(bytes: Uint8Array, encoding: string): string | undefined {
  if (encoding === "cp850") {
    return Array.from(bytes, (byte) => CP850[byte - 128] ?? String.fromCharCode(byte)).join("");
  }
  try {
    const decoder = decoders.get(encoding) ?? new TextDecoder(encoding, { fatal: true });
    decoders.set(encoding, decoder);
    return decoder.decode(bytes);
  } catch {
    return undefined;
  }
}

/** Some Windows tools write backslashes between folders. */
export const withSlashes = (path: string): string =>
  path.includes("/") ? path : path.replaceAll("\\", "/");

/**
 * What wrongly decoded text is full of: symbols, half-width kana, mixed scripts, runs of accents,
 * and a backslash that is half of a Shift JIS letter.
 */
const ODDITIES =
  /[^\p{L}\p{ASCII}]|[\uff61-\uff9f]|[a-z][^\p{sc=Latin}\p{ASCII}]|[À-ž]{2}|\\(?=[^\\/\n]*\/)|\p{Ll}(?=[^\p{ASCII}])\p{Lu}/gu;
const SAMPLE_LENGTH = 2 ** 16;

/** The alphabets in which all of these can be read, likeliest first. */
export function alphabetsFor(names: Uint8Array[], tables: Uint8Array[] = []): Alphabet[] {
  const { locale } = new Intl.DateTimeFormat().resolvedOptions();
  const scored = ALPHABETS.flatMap((alphabet) => {
    const texts = [
      ...names.map((name) => decoded(name, alphabet.names)),
      ...tables.map((table) => decoded(table, alphabet.tables)),
    ];
    if (texts.includes(undefined)) return [];
    const oddities = texts.join("\n").slice(0, SAMPLE_LENGTH).match(ODDITIES)?.length ?? 0;
    return { alphabet, oddness: oddities - (alphabet.language?.test(locale) ? 0.5 : 0) };
  });
  return scored.sort((a, b) => a.oddness - b.oddness).map(({ alphabet }) => alphabet);
}
