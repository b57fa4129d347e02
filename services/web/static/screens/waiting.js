import { recall } from "../core/memory.js";
import { links } from "../core/routes.js";
import { Chat } from "../table/chat.js";
import { settingsOf, TableMenu } from "../table/menu.js";
import { Announcer } from "../table/story.js";
import { Button, submitting, useName } from "../ui/controls.js";
import { Page } from "../ui/page.js";
import { Person } from "../ui/people.js";
import { Share } from "../ui/share.js";
import { htm } from "../ui/view.js";
import { LEVELS, T } from "../words/common.js";

function SitDown({ session, busy }) {
  const [name, nameField] = useName(true);
  return htm`
    <form class="sit" onSubmit=${submitting(() => session.join(name))}>
      ${nameField}
      <${Button} type="submit" class="button primary" off=${busy}>${T.sitDown}<//>
    </form>`;
}

function badgeOf(view, seat) {
  const { player } = view.seats[seat];
  return seat === view.you ? T.you : LEVELS.includes(player) ? T[player] : null;
}

export function WaitingRoom(table) {
  const { game, view, session, busy } = table;
  const { hostToken, token } = recall(view.id);
  const isSeated = view.you !== null;
  const canSit = !isSeated && !token && !view.rematch;
  const canStart = hostToken || view.rematch && isSeated;
  const free = view.seats.filter((seat) => seat.name === null).length;
  return htm`
    <${Page} title=${game.title} game=${game} kind="narrow" tools=${htm`<${TableMenu} ...${table} />`}>
      <div class="pair">
        <section class="panel stack loose">
          <h2>${canSit && !hostToken ? T.invited : T.waitingForPlayers(free)}</h2>
          ${canSit && htm`<${SitDown} ...${table} />`}
          <ul class="chairs">
            ${view.seats.map((seat, index) => htm`
              <li class=${seat.name === null ? "muted" : ""}>
                <${Person} view=${view} seat=${index} />
                ${badgeOf(view, index) && htm`<span class="badge">${badgeOf(view, index)}</span>`}
              </li>`)}
          </ul>
          <p class="aside">${settingsOf(game, view)}</p>
          <p class="aside">${T.startsWhenFull}</p>
          ${canStart && htm`<${Button} icon="bot" off=${busy} onClick=${session.start}>${T.startNow}<//>`}
        </section>
        <div class="stack loose">
          ${!view.rematch && htm`
            <section class="panel stack">
              <h2>${T.invite}</h2>
              <${Share} label=${T.invitation} link=${links.table(view.id)} />
            </section>`}
          ${isSeated && htm`<${Chat} ...${table} />`}
        </div>
      </div>
      <${Announcer} ...${table} />
    <//>`;
}
