type Cell = string | number | boolean;

/** Without it, Excel reads a file in the computer's old code page, and garbles names. */
export const BYTE_ORDER_MARK = "\ufeff";

function field(cell: Cell): string {
  if (typeof cell !== "string") return String(cell);
  // A spreadsheet runs text that starts like a formula; an apostrophe keeps it text.
  const text = /^\s*[=+\-@]|^[\t\r]/.test(cell) ? `'${cell}` : cell;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export const csvLine = (row: readonly Cell[]): string => `${row.map(field).join(",")}\r\n`;

export const toCsv = (rows: (readonly Cell[])[]): Blob =>
  new Blob([BYTE_ORDER_MARK, ...rows.map(csvLine)], { type: "text/csv;charset=utf-8" });
