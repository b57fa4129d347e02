// The host's links to the reviews and reports of the round that has just ended.

import { texts } from "../../core/language.js";
import { remember } from "../../core/memory.js";
import { links } from "../../core/routes.js";
import { HOST, keepToken } from "../../core/seats.js";
import { GAMES } from "../../games/index.js";
import { Icon } from "../../ui/icons.js";
import { htm } from "../../ui/view.js";
import { noteTable } from "../room.js";
import { R } from "../words.js";

const L = texts({
  title: [(number) => `Reviews of round ${number}`, (number) => `Bilans de la ronde ${number}`],
});

export function LastRound({ room, token }) {
  const game = GAMES.get(room.round.game);
  const tableLinks = ({ id, members }, index) => {
    // The room's token is each table's too, but only the few tables that are opened need to keep it.
    const grant = () => {
      remember(id, { room: room.id });
      keepToken(id, token, HOST);
      noteTable(room.id, id);
    };
    return id && htm`
      <li class="row" onClick=${grant} onAuxClick=${grant} onContextMenu=${grant}>
        ${room.round.size > 1 && htm`<strong>${R.table(index + 1)}</strong>`}
        ${members.map((member, seat) => room.names[member] && htm`
          <a class="button" href=${links.review(id, seat)}><${Icon} name="bulb" /><bdi>${room.names[member]}</bdi></a>`)}
        ${game.Report && htm`<a href=${links.report(id)}>${game.words.report}</a>`}
      </li>`;
  };
  return game && room.round.tables.length > 0 && htm`
    <details class="panel last-round">
      <summary>${L.title(room.round.number)}</summary>
      <ul class=${room.round.size > 1 ? "stack" : "row"}>${room.round.tables.map(tableLinks)}</ul>
    </details>`;
}
