// A spreadsheet in French expects semicolons, since its comma is the decimal mark.
const SEPARATORS = { en: ",", fr: ";" };
// Without this mark, Excel does not read the file as UTF-8.
const BYTE_ORDER_MARK = "\ufeff";

// What a spreadsheet would take for a formula or a number, a truth value, or a date.
const NOT_TEXT = [
  /^\s*[\p{N}\p{P}\p{Sm}\p{Sc}\p{Cc}]/u,
  /^(true|false|vrai|faux)$/i,
  /^(jan|f[eé][bv]|mar|a[pv]r|ma[iy]|ju|aug|ao[uû]|sep|oct|nov|d[eé]c)\p{L}*[\s./-]*\d/iu,
];

export const asText = (text) => NOT_TEXT.some((pattern) => pattern.test(text)) ? `'${text}` : text;

const quoted = (cell) => typeof cell === "number" ? cell : `"${cell.replaceAll('"', '""')}"`;

export function toCsv(rows, language) {
  return BYTE_ORDER_MARK + rows.map((row) => row.map(quoted).join(SEPARATORS[language]) + "\r\n").join("");
}
