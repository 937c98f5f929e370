/** File systems allow 255 bytes; this leaves room for a " (2)". */
const MAX_BYTES = 200;
const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]|conin\$|conout\$) *(\.|$)/i;

/** "cat.jpg" gives "cat" and ".jpg". */
export function splitExtension(name: string): [stem: string, extension: string] {
  const extension = /(?<=.)\.[a-z\d]{1,8}$/i.exec(name)?.[0] ?? "";
  return [name.slice(0, name.length - extension.length), extension];
}

/** Any text as one visible file or folder name that is valid on Windows, macOS and Linux. */
export function safeFileName(text: string): string {
  const plain = text
    .toWellFormed()
    .normalize("NFC")
    .replace(/[\p{Cc}\p{Bidi_Control}<>:"/\\|?*]/gu, "_");
  const [stem, extension] = splitExtension(plain);
  const { read } = new TextEncoder().encodeInto(stem, new Uint8Array(MAX_BYTES));
  const name = (stem.slice(0, read) + extension).replace(/^[. ]|[. ]$/g, "_");
  return name === "" || RESERVED_ON_WINDOWS.test(name) ? `_${name}` : name;
}

/** Gives a function that numbers repeats, "a.jpg" then "a (2).jpg", ignoring case as disks do. */
export function uniqueNames(): (path: string) => string {
  const lastNumber = new Map<string, number>();
  const folded = (path: string) => path.toUpperCase().toLowerCase();
  return (path) => {
    const [stem, extension] = splitExtension(path);
    let number = lastNumber.get(folded(path)) ?? 1;
    let unique = path;
    while (lastNumber.has(folded(unique))) unique = `${stem} (${++number})${extension}`;
    lastNumber.set(folded(unique), 1).set(folded(path), number);
    return unique;
  };
}
