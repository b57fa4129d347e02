import { minus } from "../../core/language.js";
import { Standings } from "../../table/standings.js";
import { Avatar, nameOf } from "../../ui/people.js";
import { htm, range } from "../../ui/view.js";
import { SpiceArt } from "./art.js";
import { M } from "./words.js";

/** A spice's value, from its slot, its changes of price and the negative tokens on it. */
function reckoning({ state }, { spice, slot }) {
  const negatives = state.bets.filter((bet) => bet.spice === spice && bet.value < 0);
  const changes = [state.modifiers[spice], negatives.reduce((sum, bet) => sum + bet.value, 0)].filter(
    Boolean,
  );
  return changes.length
    ? [slot, ...changes.map((by) => `${by > 0 ? "+" : "−"}${Math.abs(by)}`)].join("")
    : "";
}

export function Scores({ view, sheet, scores, winners }) {
  const seats = range(scores.length);
  const cell = (row, seat) => {
    if (!row.stakes[seat] || view.state.eliminated.includes(seat)) return htm`<td class="muted">–</td>`;
    return htm`<td>${minus(row.points[seat])}<small>${row.stakes[seat]}×${minus(row.value)}</small></td>`;
  };
  return htm`
    <${Standings} view=${view} scores=${scores} winners=${winners}
      remark=${(seat) => view.state.eliminated.includes(seat) && M.walkedOut} />
    <div class="sheet-frame" role="group" tabindex="0" aria-label=${M.scoreSheet}>
      <table class="sheet">
        <thead>
          <tr>
            <th scope="col">${M.spice}</th>
            <th scope="col">${M.value}</th>
            ${seats.map((seat) => htm`
              <th scope="col">
                <${Avatar} view=${view} seat=${seat} /><span class="unseen">${nameOf(view, seat)}</span>
              </th>`)}
          </tr>
        </thead>
        <tbody>
          ${sheet.map((row) => htm`
            <tr style=${{ "--row": row.slot }}>
              <th scope="row"><span><${SpiceArt} spice=${row.spice} />${M[row.spice]}</span></th>
              <td><strong>${minus(row.value)}</strong><small>${reckoning(view, row)}</small></td>
              ${seats.map((seat) => cell(row, seat))}
            </tr>`)}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row" colspan="2">${M.total}</th>${scores.map((score) => htm`<td>${minus(score)}</td>`)}
          </tr>
        </tfoot>
      </table>
    </div>
    <p class="aside">${M.sheetMeans}</p>`;
}
