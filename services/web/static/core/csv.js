// A spreadsheet in French expects semicolons, since its comma is the decimal mark.
const SEPARATORS = { en: ",", fr: ";" };
// Without this mark, Excel does not read the file as UTF-8.
const BYTE_ORDER_MARK = "\ufeff";

/** Text that a spreadsheet could take for a formula, a number, a date or a truth value gains an apostrophe. */
export function asText(text) {
  return /^\s*([^\p{L}\s]|(true|false|vrai|faux)\s*$)|^\p{L}+\.?[\s/-]\d+([\s/,-]+\d+)?$/iu.test(text) &&
      !/^Bot \d+$/.test(text)
    ? `'${text}`
    : text;
}

const quoted = (cell) => typeof cell === "number" ? cell : `"${cell.replaceAll('"', '""')}"`;

export function toCsv(rows, language) {
  return BYTE_ORDER_MARK + rows.map((row) => row.map(quoted).join(SEPARATORS[language]) + "\r\n").join("");
}

export function download(name, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "text/csv;charset=utf-8" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
