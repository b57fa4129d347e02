// A pasted list, how it was read, and the means to correct it. The paste itself is never stored or sent.

import { count, language, texts } from "../../core/language.js";
import { visiblePart } from "../../core/names.js";
import { Button, Choice } from "../../ui/controls.js";
import { tell } from "../../ui/toast.js";
import { htm, useLayoutEffect, useMemo, useRef, useState } from "../../ui/view.js";
import { textOf } from "./file.js";
import { isGarbled, LONGEST_NAME, lookOf, MOST_MEMBERS, readClassList } from "./reading.js";

const LONGEST_TEXT = 500_000;
const PASTED_LENGTH = 20;
const MOST_SHOWN = 2 * MOST_MEMBERS;
const TOP_LEVEL = 3;
const EXAMPLE = "MARTIN Léa\nDUPONT Tom\n…";

export const L = texts({
  paste: ["Paste your list of names", "Colle ta liste de prénoms"],
  openFile: ["Open a CSV file", "Ouvrir un fichier CSV"],
  notText: [
    "That is not a CSV or text file. Open it, copy the names, and paste them here.",
    "Ce n’est pas un fichier CSV ou texte. Ouvre-le, copie les noms, et colle-les ici.",
  ],
  tooBig: ["That is too long for a class list.", "C’est trop long pour une liste de classe."],
  privacy: [
    "From a spreadsheet, school software or a message. Only the names shown below leave this device.",
    "Depuis un tableur, un logiciel scolaire ou un message. Seuls les prénoms affichés dessous quittent cet appareil.",
  ],
  found: [(names) => count(names, "name"), (names) => count(names, "prénom")],
  layout: ["Each line holds", "Chaque ligne contient"],
  one: ["One person", "Une personne"],
  several: ["Several people", "Plusieurs personnes"],
  firstColumn: ["Column of first names", "Colonne des prénoms"],
  lastColumn: ["Column of surnames", "Colonne des noms"],
  none: ["None", "Aucune"],
  order: ["Names are written", "Les noms sont écrits"],
  firstLast: ["First name, surname", "Prénom, nom"],
  lastFirst: ["Surname, first name", "Nom, prénom"],
  asTyped: ["Keep as typed", "Garder tel quel"],
  style: ["Show", "Afficher"],
  first: ["First name", "Le prénom"],
  initial: ["And initial", "Et l’initiale"],
  whole: ["In full", "Tout"],
  nameFor: [(line) => `Name for ${line}`, (line) => `Prénom pour ${line}`],
  levelOf: [(who) => `Level of ${who}`, (who) => `Niveau de ${who}`],
  level: [(level) => `Level ${level}`, (level) => `Niveau ${level}`],
  levelsMean: [
    "Levels are optional, and only you see them. Level 3 plays the round as you set it; 2 and 1 get easier calculations.",
    "Les niveaux sont facultatifs, et toi seul les vois. Le niveau 3 joue la ronde telle que tu la règles ; 2 et 1 ont des calculs plus faciles.",
  ],
  leaveOut: [(who) => `Leave out ${who}`, (who) => `Écarter ${who}`],
  leftOut: [(lines) => `${count(lines, "line")} left out`, (lines) => count(lines, "ligne écartée", "lignes écartées")],
  keep: [(line) => `Keep ${line}`, (line) => `Garder ${line}`],
  heading: ["headings", "en-têtes"],
  title: ["title", "titre"],
  noName: ["no name", "pas de nom"],
  byYou: ["by you", "par toi"],
  twin: [
    "Same name as another: add something that the child will recognise.",
    "Même prénom qu’un autre : ajoute un détail que l’enfant reconnaîtra.",
  ],
  length: ["A name has 1 to 40 characters.", "Un prénom a de 1 à 40 caractères."],
  garbled: ["A letter was lost in copying: check it.", "Une lettre s’est perdue à la copie : vérifie."],
  garbledList: [
    "Some accented letters look garbled. Check the names, or copy them from the spreadsheet and paste them here.",
    "Des lettres accentuées semblent abîmées. Vérifie les prénoms, ou copie-les depuis le tableur et colle-les ici.",
  ],
  tooMany: [
    (extra) => `A room holds ${MOST_MEMBERS} people: that is ${extra} too many.`,
    (extra) => `Une salle accueille ${MOST_MEMBERS} personnes : il y en a ${extra} de trop.`,
  ],
});

export const LevelSelect = ({ who, value, onChange }) =>
  htm`
    <select class="level" aria-label=${L.levelOf(who)} value=${value}
      onChange=${({ target }) => onChange(Number(target.value))}>
      ${[1, 2, TOP_LEVEL].map((level) => htm`<option value=${level}>${L.level(level)}</option>`)}
    </select>`;

const isUnfit = (name) => !visiblePart(name) || [...name.trim()].length > LONGEST_NAME;

function Reading({ list, choose }) {
  const { choices, columns } = list;
  const bind = (key) => ({ value: choices[key], onChange: (value) => choose(key, value) });
  const named = (...keys) => keys.map((key) => [key, L[key]]);
  const column = (key, label) =>
    htm`
      <label class="field">
        <span>${label}</span>
        <select value=${choices[key] ?? ""}
          onChange=${({ target }) => choose(key, target.value ? Number(target.value) : null)}>
          ${key === "last" && htm`<option value="">${L.none}</option>`}
          ${columns.map(({ index, title, sample }) => htm`
            <option value=${index}>${title ? `${title} (${sample}…)` : `${sample}…`}</option>`)}
        </select>
      </label>`;
  return htm`
    <div class="reading">
      ${list.canRunAcross && htm`
        <${Choice} legend=${L.layout} choices=${[[false, L.one], [true, L.several]]} ...${bind("across")} />`}
      ${columns.length > 1 && [column("first", L.firstColumn), column("last", L.lastColumn)]}
      ${list.hasOrder && htm`
        <${Choice} legend=${L.order} choices=${named("firstLast", "lastFirst", "asTyped")} ...${bind("order")} />`}
      ${list.hasSurnames && htm`
        <${Choice} legend=${L.style} choices=${named("first", "initial", "whole")} ...${bind("style")} />`}
    </div>`;
}

function Entry({ source, name, level, warning, edit }) {
  return htm`
    <li>
      <div class="name-row">
        <input value=${name} aria-label=${L.nameFor(source)} aria-invalid=${isUnfit(name)} autocomplete="off"
          spellcheck=${false} onInput=${({ target }) => edit({ name: target.value, isNumbered: false })} />
        <${LevelSelect} who=${name} value=${level} onChange=${(chosen) => edit({ level: chosen })} />
        <${Button} class="button bare" icon="close" label=${L.leaveOut(name)}
          onClick=${() => edit({ skipped: "byYou" })} />
      </div>
      ${source !== name && htm`<p class="aside clip"><bdi>${source}</bdi></p>`}
      ${warning && htm`<p class="note">${warning}</p>`}
    </li>`;
}

function Skipped({ source, skipped, name, edit }) {
  const keep = () => edit({ skipped: null, name: name ?? source.split(" · ")[0] });
  return htm`
    <li class="spread">
      <bdi class="clip">${source}</bdi><span class="badge">${L[skipped]}</span>
      <${Button} class="button bare" icon="plus" label=${L.keep(source)} onClick=${keep} />
    </li>`;
}

function Paste({ text, onText }) {
  const picker = useRef();
  const accept = (given) => given.length > LONGEST_TEXT ? tell(L.tooBig) : onText(given);
  const open = async ({ target }) => {
    const [file] = target.files;
    const read = file && textOf(new Uint8Array(await file.slice(0, 4 * LONGEST_TEXT).arrayBuffer()));
    target.value = "";
    if (read === null) tell(L.notText);
    else if (file) accept(read);
  };
  return htm`
    <label class="field">
      <span>${L.paste}</span>
      <textarea rows="5" value=${text} placeholder=${EXAMPLE} spellcheck=${false} autocomplete="off" wrap="off"
        data-first onInput=${({ target }) => accept(target.value)} />
    </label>
    <div class="row">
      <p class="aside grow wide">${L.privacy}</p>
      <input ref=${picker} type="file" accept=".csv,.tsv,.txt,text/*" hidden onChange=${open} />
      <${Button} onClick=${() => picker.current.click()}>${L.openFile}<//>
    </div>`;
}

/** Returns the `members` to send, the `problem` that forbids it if any, and the `form` to show. */
export function useClassList(present = []) {
  const [text, setText] = useState("");
  const [choices, setChoices] = useState({});
  const [edits, setEdits] = useState({});
  const [pastes, setPastes] = useState(0);
  const heading = useRef();
  const list = useMemo(() => readClassList(text, choices, language.value), [text, choices]);

  // An edit follows its line when others are added above it.
  const times = new Map();
  const entries = list.entries.map((entry) => {
    times.set(entry.source, (times.get(entry.source) ?? 0) + 1);
    const key = `${times.get(entry.source)} ${entry.source}`;
    const edit = (changes) => setEdits({ ...edits, [key]: { ...edits[key], ...changes } });
    return { ...entry, level: TOP_LEVEL, ...edits[key], key, edit };
  });
  const kept = entries.filter(({ skipped }) => !skipped);
  const skipped = entries.filter((entry) => entry.skipped);
  const looks = [...kept, ...present].map(({ name }) => lookOf(name));
  const warningFor = ({ name, isNumbered }) => {
    if (isUnfit(name)) return L.length;
    if (isGarbled(name)) return L.garbled;
    return (isNumbered || looks.indexOf(lookOf(name)) !== looks.lastIndexOf(lookOf(name))) && L.twin;
  };
  const extra = looks.length - MOST_MEMBERS;
  const problem = extra > 0 ? L.tooMany(extra) : kept.some(({ name }) => isUnfit(name)) && L.length;

  const choose = (key, value) => setChoices(key === "across" ? { across: value } : { ...choices, [key]: value });
  const changeText = (next) => {
    // Choices made for one list would misread another.
    if (next.split("\n")[0] !== text.split("\n")[0]) setChoices({});
    if (next.length - text.length > PASTED_LENGTH) setPastes(pastes + 1);
    setText(next);
  };
  // On a small screen, a host in a hurry would otherwise save a list without having seen it.
  useLayoutEffect(() => void heading.current?.scrollIntoView(), [pastes]);
  const form = htm`
    <${Paste} text=${text} onText=${changeText} />
    ${entries.length > 0 && htm`
      <h2 ref=${heading} class="found" aria-live="polite">
        ${L.found(kept.length)} ${skipped.length > 0 && htm`<span class="aside">${L.leftOut(skipped.length)}</span>`}
      </h2>
      ${extra > 0 && htm`<p class="note" role="alert">${problem}</p>`}
      ${isGarbled(text) && htm`<p class="note" role="alert">${L.garbledList}</p>`}
      <${Reading} list=${list} choose=${choose} />
      <ul class="name-rows">
        ${kept.slice(0, MOST_SHOWN).map((entry) => htm`<${Entry} ...${entry} warning=${warningFor(entry)} />`)}
      </ul>
      ${skipped.length > 0 && htm`
        <details class="skipped" open=${skipped.length <= 5}>
          <summary>${L.leftOut(skipped.length)}</summary>
          <ul>${skipped.slice(0, MOST_SHOWN).map((entry) => htm`<${Skipped} ...${entry} />`)}</ul>
        </details>`}
      <p class="aside">${L.levelsMean}</p>`}`;
  return { members: kept.map(({ name, level }) => ({ name: name.trim(), level })), problem, form };
}
