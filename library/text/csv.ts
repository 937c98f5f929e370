type Cell = string | number | boolean;

function field(cell: Cell): string {
  if (typeof cell !== "string") return String(cell);
  // A spreadsheet runs text that starts like a formula; an apostrophe keeps it text.
  const text = /^\s*[=+\-@]|^[\t\r]/.test(cell) ? `'${cell}` : cell;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export function toCsv(rows: Cell[][]): Blob {
  const lines = rows.map((row) => `${row.map(field).join(",")}\r\n`);
  return new Blob(lines, { type: "text/csv;charset=utf-8" });
}
