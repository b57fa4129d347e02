// Small charts of calculations: right unaided, right with a hint, and wrong.

import { language, texts } from "../core/language.js";
import { SIGNS } from "../games/nambarz/pieces/deck.js";
import { htm } from "../ui/view.js";
import { R } from "./words.js";

export const KINDS = ["unaided", "hinted", "wrong"];
export const OPERATIONS = Object.keys(SIGNS);

export const C = texts({
  unaided: ["Right, unaided", "Justes sans aide"],
  hinted: ["Right, with a hint", "Justes avec un indice"],
  wrong: ["Wrong", "Faux"],
  tally: [
    ({ unaided, hinted, wrong }) => `${unaided} unaided, ${hinted} with a hint, ${wrong} wrong`,
    ({ unaided, hinted, wrong }) => `${unaided} sans aide, ${hinted} avec un indice, ${wrong} faux`,
  ],
  weekOf: [(day) => `Week of ${day}`, (day) => `Semaine du ${day}`],
});

const sumOf = (counts, kinds) => kinds.reduce((sum, kind) => sum + (counts?.[kind] ?? 0), 0);
const total = (counts) => sumOf(counts, KINDS);

export const weekName = (monday) =>
  C.weekOf(new Date(monday).toLocaleDateString(language.value, { dateStyle: "medium", timeZone: "UTC" }));

/** Each kind with its start and length, laid end to end. */
function stacked(counts) {
  return KINDS.map((kind) => ({ kind, start: sumOf(counts, KINDS.slice(0, KINDS.indexOf(kind))), length: counts[kind] }));
}

export const Legend = () =>
  htm`<ul class="row legend aside">${KINDS.map((kind) => htm`<li class=${kind}>${C[kind]}</li>`)}</ul>`;

export function Tally({ counts }) {
  const all = total(counts);
  if (!all) return htm`<span class="muted">–</span>`;
  return htm`
    <span class="tally" role="img" aria-label=${C.tally(counts)} title=${C.tally(counts)}>
      <span><strong>${counts.unaided}</strong> / ${all}</span>
      <svg viewBox="0 0 ${all} 1" preserveAspectRatio="none">
        ${stacked(counts).map(({ kind, start, length }) => htm`<rect class=${kind} x=${start} width=${length} height="1" />`)}
      </svg>
    </span>`;
}

const FEWEST_COLUMNS = 8;

/** A column for each of `weeks`, which are `[Monday, counts or nothing]`. */
export function WeekChart({ weeks }) {
  const height = Math.max(1, ...weeks.map(([, counts]) => total(counts)));
  const caption = ([monday, counts]) => `${weekName(monday)}: ${C.tally(counts)}`;
  const label = weeks.filter(([, counts]) => total(counts)).map(caption).join(". ") || "–";
  return htm`
    <svg class="week-chart" viewBox="0 0 ${Math.max(weeks.length, FEWEST_COLUMNS)} ${height}" preserveAspectRatio="none"
      role="img" aria-label=${label}>
      ${weeks.map(([monday, counts], column) => counts && htm`
        <g>
          <title>${caption([monday, counts])}</title>
          ${stacked(counts).map(({ kind, start, length }) => htm`
            <rect class=${kind} x=${column} width="0.8" y=${height - start - length} height=${length} />`)}
        </g>`)}
    </svg>`;
}

/** `weeksOf`, if given, adds a chart to each operation. */
export function ByOperation({ counts, weeksOf = null }) {
  return htm`
    <table class="figures">
      <tbody>
        ${OPERATIONS.map((sign) => htm`
          <tr>
            <th scope="row" class="who" aria-label=${R[sign]}>
              <span class="operation">${SIGNS[sign]}</span><span class="roomy">${R[sign]}</span>
            </th>
            <td><${Tally} counts=${counts.by_operation[sign]} /></td>
            ${weeksOf && htm`<td><${WeekChart} weeks=${weeksOf(sign)} /></td>`}
          </tr>`)}
      </tbody>
    </table>
    <${Legend} />`;
}
