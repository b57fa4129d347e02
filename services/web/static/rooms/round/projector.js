// What the whole room may see: no hand, no level, and no word on who is stuck.

import { texts } from "../../core/language.js";
import { links } from "../../core/routes.js";
import { Button } from "../../ui/controls.js";
import { Icon } from "../../ui/icons.js";
import { Page } from "../../ui/page.js";
import { htm, useTick } from "../../ui/view.js";
import { openCode } from "../host/orders.js";
import { isRunning } from "../room.js";
import { Standings } from "../standings.js";
import { R } from "../words.js";
import { Attendance, Code, D, presentIn } from "./attendance.js";
import { RoundTitle, TableCards } from "./tables.js";
import { useTables } from "./watching.js";

const MOST_RANKED = 10;
// So many players alone take the space of one table.
const SOLOS_A_TABLE = 4;

/** Eight tables fill a screen at full size. More are drawn smaller, as long as they can be read. */
const scaleFor = (tables) => Math.max(0.55, 1.1 * Math.min(1, Math.sqrt(8 / tables)));

const V = texts({
  leave: ["Host’s screen", "Écran de l’hôte"],
  showCode: ["Show a code", "Afficher un code"],
  code: ["Code", "Code"],
});

function During({ room, token }) {
  const tables = useTables(room, token);
  const code = openCode(room);
  return htm`
    <div class="spread">
      <${RoundTitle} round=${room.round} />
      ${code && htm`<p class="muted">${V.code} <strong class="room-code small">${code}</strong></p>`}
    </div>
    <div style=${{ fontSize: `${scaleFor(tables.length / (room.round.size === 1 ? SOLOS_A_TABLE : 1))}em` }}><${TableCards} room=${room} tables=${tables} /></div>`;
}

function Between({ room, order, busy }) {
  const code = openCode(room);
  const hasStandings = room.standings_shown && room.standings.some(({ points }) => points > 0);
  return htm`
    ${room.round && htm`<${RoundTitle} round=${room.round} />`}
    <div class="pair">
      <section class="panel stack">
        ${code
          ? htm`<${Code} code=${code} />`
          : htm`<${Button} off=${busy} onClick=${() => order({ type: "open" })}>${V.showCode}<//>`}
      </section>
      <section class="panel stack">
        <h2>${hasStandings ? R.standings : D.here(presentIn(room).length, room.members.length)}</h2>
        ${hasStandings ? htm`<${Standings} room=${room} most=${MOST_RANKED} />` : htm`<${Attendance} room=${room} />`}
      </section>
    </div>`;
}

export function Projector(host) {
  const { room } = host;
  useTick(5000);
  const leave = htm`
    <a class="button bare" href=${links.room(room.id)} aria-label=${V.leave}>
      <${Icon} name="undo" /><span>${V.leave}</span>
    </a>`;
  return htm`
    <${Page} title=${room.name} kind="stack projector"
      tools=${leave}>
      <${isRunning(room) ? During : Between} ...${host} />
    <//>`;
}
