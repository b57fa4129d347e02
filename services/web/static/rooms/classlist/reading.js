// Reads a pasted class list. Every guess can be overruled by `choices`, and no line is dropped unseen.

export const MOST_MEMBERS = 300;
export const LONGEST_NAME = 40;

const HEADER_WITHIN = 15;

// Headings and titles are matched without case, accents or punctuation.
const WHOSE = "( (de l |de |du |d |of )?(eleve|enfant|etudiant|pupil|student|child)s?)?";
const heading = (words) =>
  new RegExp(`^((pupil|student|child|legal|preferred)( s)? )*(${words})s?${WHOSE}( 1)?$`);
const FIRST = "(1er |premier )?prenom( usuel| d usage)?|first ?name|given name|forename";
const LAST = "nom (de famille|d usage|de naissance)|last ?name|surname|family name";
const HEADINGS = {
  lastFirst: heading(`(noms?|${LAST}) (et |and )?(${FIRST})`),
  firstLast: heading(`(${FIRST})s? (et |and )?(nom|${LAST})`),
  first: heading(FIRST),
  last: heading(LAST),
  name: heading("nom( complet)?|(full )?name"),
  person: heading("eleve|enfant|etudiant|pupil|student|child|children|member|membre|player|joueur|participant"),
};
const TITLE = new RegExp(
  "^(liste?|classe?|ecole|college|lycee|school|groupe?|annee|year|grade|form|room|club|roster|register|" +
    "enseignante?|teacher|professeure?|maitre|maitresse|mme|mrs?|ms|miss|madame|monsieur|" +
    "total|effectifs?|edite|imprime|printed|sep|cp|ce[12]|cm[12]|[3-6] ?(e|eme))\\b|" +
    "\\b(eleves|pupils|students|class|classe|school|filles|garcons|girls|boys)\\b|^page \\d",
);
const NOT_A_NAME = /^([fgmh]|x|oui|non|yes|no|fille|garcon|masculin|feminin|male|female|girl|boy|cp|gs)$/;
const NUMBERING = /^(?:(?:n[°o]\s*|[#(])?\d+\s*[.):°/–—-]*(?=\s|\p{Lu}|$)|\d+[.)-]|[•·▪◦●*–—☐-]+)\s*/u;
const PARTICLE = /^(de|du|des|la|le|van|von|der|den|da|di|dos|el|al|ben)$/i;
// Accented letters turn into these when UTF-8, or a code page of DOS or the Mac, is read as Windows-1252.
const GARBLED = /[\x81\x8d\x8f\x90\x9d\ufffd‚ƒ†‡ˆ‰‹˜]|Ã[\xa0-\xbf]|\p{Ll}[ŠŽŒŸ•™¡-¥]|\p{L}[ŠŽŒŸ‘“”•™¡-¥]\p{Ll}|\p{L}[ŠŽ](?!\p{L})/u;

export const isGarbled = (text) => GARBLED.test(text);

const plain = (text) =>
  text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ").trim();
const headingOf = (cell) => Object.keys(HEADINGS).find((kind) => HEADINGS[kind].test(plain(cell)));
const filled = (cells) => cells.filter(Boolean);
const share = (items, test) => items.filter(test).length / (items.length || 1);
// "McDONALD" and "d’ARC" count, and an initial does not.
const isCapitals = (word) => /\p{Lu}{2}/u.test(word) && !/\p{Ll}/u.test(word.replace(/^(Ma?c|[dl]['’])/, ""));

/** A cell without its numbering, and without what follows a name: a date, an address, a remark. */
function nameIn(cell) {
  const words = cell.replace(NUMBERING, "").replace(/\s*[(<[].*|\s[–—:-]\s.*/, "").split(" ");
  const isLastNumber = (word, index) => index > 0 && index === words.length - 1 && /^\d\d?$/.test(word);
  const end = words.findIndex((word, index) => /[\d@]/.test(word) && !isLastNumber(word, index));
  const name = words.slice(0, end < 0 ? words.length : end).join(" ").replace(/[,;:]$/, "");
  return /\p{L}/u.test(name) ? name : "";
}

const isName = (cell) => nameIn(cell) !== "" && !NOT_A_NAME.test(plain(nameIn(cell)));

function separatorOf(text) {
  const lines = text.replace(/"[^"\n]*"/g, "x").split("\n").filter((line) => line.trim());
  const isCommon = (mark) => share(lines, (line) => line.trim().includes(mark)) >= 0.5;
  // Text copied from a PDF has runs of spaces between its columns.
  return ["\t", ";", "|", ",", "  "].find(isCommon) ?? "\t";
}

/** Rows of cells. A cell in quotes may hold separators, line breaks and doubled quotes, as in CSV. */
function rowsOf(pasted) {
  const text = pasted.normalize("NFC").replace(/\r\n?|[\v\f\u0085\u2028\u2029]/g, "\n")
    .replace(/(?![\t\n\u200c\u200d])[\p{Cc}\p{Cf}]/gu, "").replace(/\p{Zs}/gu, " ");
  const separator = separatorOf(text);
  const mark = separator === "  " ? " {2,}" : `[${separator}]`;
  const cell = new RegExp(`(?: *"((?:[^"]|"")*)" *?|(.*?))(${mark}|\\n|$)`, "gy");
  const rows = [[]];
  for (const [, quoted, bare, end] of text.replace(/^ +/gm, "").matchAll(cell)) {
    rows.at(-1).push((quoted?.replaceAll('""', '"') ?? bare).replace(/\s+/g, " ").trim());
    if (!end) break;
    if (end === "\n") rows.push([]);
  }
  return { separator, rows: rows.filter((cells) => /[\p{L}\p{N}]/u.test(cells.join(""))) };
}

/** The names along a line such as "CE2: Léa, Tom and Zoé". */
const apart = (cells) => filled(cells.flatMap((cell) => cell.replace(/^.*: /, "").split(/ (?:et|and|&) /)));

function isTitle(cells) {
  if (cells[0].includes(": ") && apart(cells).filter(isName).length > 2) return false;
  const text = filled(cells).join(" ");
  if (filled(cells).length > 1 && filled(cells).some((cell) => isName(cell) && !TITLE.test(plain(cell)))) {
    return /^(total|effectif|enseignant|teacher|classe?\b)/.test(plain(text));
  }
  const name = nameIn(text);
  // A class may follow a pupil's name.
  return TITLE.test(plain(name || text)) || /:$|^\d+ (eleves|pupils)|\b20\d\d ?[/–-] ?20\d\d/.test(text);
}

/** Whether names run along the lines, as in "Léa, Tom, Zoé", and not one to a line. */
function runsAcross(rows, separator) {
  const cells = apart(rows.flat());
  const capitals = share(cells, isCapitals);
  // Capitals in only some cells mark a column of surnames.
  if (share(cells, isName) < 0.9 || capitals > 0.25 && capitals < 1) return false;
  const widths = rows.map((row) => filled(row).length);
  const isProse = separator === "," || separator === ";";
  return rows.length === 1 && widths[0] > 1 || isProse && share(widths, (width) => width > 2) >= 0.5;
}

/** Which columns hold the first name and the surname. A whole name counts as a first name. */
function guessColumns(header, rows, isSurnameUsuallyFirst) {
  const column = (index) => filled(rows.map((cells) => cells[index]));
  if (header) {
    const find = (...kinds) =>
      kinds.map((kind) => header.findIndex((cell, index) => headingOf(cell) === kind && column(index).length))
        .find((index) => index >= 0) ?? null;
    const [first, last] = [find("first"), find("last", "name")];
    if (first !== null) return { first, last };
    const whole = find("lastFirst", "firstLast", "person", "name", "last");
    if (whole !== null) return { first: whole, last: null };
  }
  const width = Math.max(0, ...rows.map((cells) => cells.length));
  const [one = 0, other = null] = [...Array(width).keys()].filter((index) =>
    column(index).filter(isName).length > rows.length / 2 &&
    (rows.length < 4 || new Set(column(index).map(nameIn)).size > rows.length / 3)
  );
  const isWhole = share(column(one), (cell) => nameIn(cell).includes(" ")) > 0.7;
  if (other === null || isWhole && rows.length > 2) return { first: one, last: null };
  const capitals = share(column(one), isCapitals) - share(column(other), isCapitals);
  const isSurnameFirst = Math.abs(capitals) > 0.5 ? capitals > 0 : isSurnameUsuallyFirst;
  return isSurnameFirst ? { first: other, last: one } : { first: one, last: other };
}

/** For whole names that neither a comma nor capitals divide. */
function guessOrder(title, names) {
  const stated = { lastFirst: "lastFirst", firstLast: "firstLast", first: "asTyped" }[headingOf(title ?? "")];
  if (stated) return stated;
  if (share(names, (name) => /\S \S{3}|\S\S \p{L}{2}/u.test(name)) <= 0.5) return "asTyped";
  const startsWithCapitals = share(names, (name) => isCapitals(name.split(" ")[0])) > 0.5;
  return startsWithCapitals ? "lastFirst" : "firstLast";
}

/** `[first name, surname]`, and whether `order` had to decide. */
function divide(name, order) {
  const [before, after] = name.split(/ ?, ?/);
  if (after) return [after, before];
  const words = name.split(" ");
  const isSurname = (word) => isCapitals(word) || PARTICLE.test(word) && word === word.toLowerCase();
  if (words.some(isCapitals) && !words.every(isSurname)) {
    return [words.filter((word) => !isSurname(word)).join(" "), words.filter(isSurname).join(" ")];
  }
  if (words.length === 1) return [name, ""];
  if (order === "asTyped" || /^(\p{L}\.?|\d+)$/u.test(words.at(-1))) return [name, "", true];
  if (order === "lastFirst") return [words.at(-1), words.slice(0, -1).join(" "), true];
  return [words[0], words.slice(1).join(" "), true];
}

/** "LÉA" and "jean-luc" become "Léa" and "Jean-Luc". Mixed case is someone's choice, and stays. */
function recased(name) {
  if (name !== name.toUpperCase() && name !== name.toLowerCase()) return name;
  return name.toLowerCase().replace(/(^|[ '’-])\p{L}/gu, (start) => start.toUpperCase());
}

export const lookOf = (name) => name.trim().normalize("NFKC").toLowerCase();

/** A first name gains as much of its surname as tells it from the others, or failing that a number. */
function shownNames(people, style) {
  const shortened = ({ first, last }, letters) => {
    const start = [...last].slice(0, letters).join("").trim();
    return start ? `${first} ${start}${start === last ? "" : "."}` : first;
  };
  const least = { first: 0, initial: 1, whole: Infinity }[style];
  const namesakes = new Map();
  for (const person of people) {
    namesakes.set(plain(person.first), [...namesakes.get(plain(person.first)) ?? [], person]);
  }
  const names = people.map((person) => {
    const all = namesakes.get(plain(person.first));
    const others = all.filter(({ last }) => plain(last) !== plain(person.last));
    const isClear = (letters) =>
      others.every((other) => plain(shortened(other, letters)) !== plain(shortened(person, letters)));
    let letters = least;
    while (letters < person.last.length && !isClear(letters)) letters++;
    return shortened(person, letters);
  });
  const looks = names.map(lookOf);
  const seen = new Map();
  return names.map((name, index) => {
    const look = looks[index];
    if (looks.indexOf(look) === looks.lastIndexOf(look)) return { name };
    seen.set(look, (seen.get(look) ?? 0) + 1);
    return { name: `${name} ${seen.get(look)}`, isNumbered: true };
  });
}

function splitHeader(rows) {
  const at = rows.slice(0, HEADER_WITHIN).findIndex((cells) => cells.some(headingOf));
  // A title such as "Élèves" may stand above the real headings.
  const next = at >= 0 && rows[at + 1]?.some(headingOf) ? at + 1 : at;
  return { header: rows[next] ?? null, headerAt: next };
}

/**
 * Gives `entries`, one for each line or name, as `{source, name, isNumbered, skipped}`, and the `choices`
 * in force: `across`, the columns `first` and `last`, `order` and `style`. `skipped` says why a line
 * is not a person: `heading`, `title` or `noName`.
 */
export function readClassList(text, choices = {}, language = "en") {
  const { separator, rows: lines } = rowsOf(text);
  const { header, headerAt } = splitHeader(lines);
  const widths = lines.map((cells) => filled(cells).length);
  const isTable = share(widths, (width) => width > 1) > 0.6 && lines.length > 3;
  const whyNot = (cells, index) => {
    if (header && cells.some(headingOf) && (index <= headerAt || cells.join() === header.join())) return "heading";
    const standsAbove = index < headerAt || isTable && index < widths.findIndex((width) => width > 1);
    return standsAbove || isTitle(cells) ? "title" : null;
  };
  const marked = lines.map((cells, index) => ({ cells, skipped: whyNot(cells, index) }));
  const kept = (rows) => rows.filter(({ skipped }) => !skipped).map(({ cells }) => cells);

  const hasColumns = Boolean(header) && filled(header).length > 1;
  const across = choices.across ?? (!hasColumns && runsAcross(kept(marked), separator));
  const rows = marked.flatMap((row) =>
    across && !row.skipped ? apart(row.cells).map((cell) => ({ cells: [cell], skipped: null })) : [row]
  );
  const body = kept(rows);
  const width = Math.max(0, ...body.map((cells) => cells.length));
  // One heading above "DUPONT, Léa" does not name a column.
  const headings = !across && (hasColumns || width === 1) ? header : null;
  const { first, last } = { ...guessColumns(headings, body, separator === "," || language === "fr"), ...choices };
  const wholeNames = body.map((cells) => nameIn(cells[first] ?? ""));
  const order = choices.order ?? guessOrder(headings?.[first], wholeNames);
  const style = choices.style ?? "first";

  const people = rows.map(({ cells, skipped }) => {
    const source = filled(cells).join(" · ");
    const [given, family] = [first, last].map((index) => nameIn(cells[index] ?? ""));
    if (skipped || !given && !family) return { source, skipped: skipped ?? "noName" };
    const parts = given && family ? [given.split(",")[0], family] : divide(given || family, order);
    return { source, first: recased(parts[0]), last: recased(parts[1]), isOrdered: Boolean(parts[2]) };
  });
  const named = people.filter(({ skipped }) => !skipped);
  const shown = new Map(shownNames(named, style).map((each, index) => [named[index], each]));
  return {
    entries: people.map((person) => ({ source: person.source, skipped: person.skipped, ...shown.get(person) })),
    choices: { across, first, last, order, style },
    columns: [...Array(width).keys()]
      .map((index) => ({ index, title: headings?.[index], sample: body.find((cells) => cells[index])?.[index] }))
      .filter(({ sample }) => sample),
    canRunAcross: widths.some((each) => each > 1) && !hasColumns,
    hasOrder: named.some(({ isOrdered }) => isOrdered),
    hasSurnames: named.some((person) => person.last),
  };
}
