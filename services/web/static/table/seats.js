import { Avatar, nameOf } from "../ui/people.js";
import { classes, htm } from "../ui/view.js";
import { T } from "../words/common.js";

const CROWD = 5;

export function Seats({ game, view, isReplay }) {
  return htm`
    <ul class=${classes("seats", { crowd: view.seats.length > CROWD })} aria-label=${T.seats}>
      ${view.seats.map(({ away }, seat) => {
        const isAwaited = view.waiting_for.includes(seat);
        return htm`
          <li class=${classes("seat", { awaited: isAwaited, away, mine: seat === view.you })}
            data-seat=${seat}
            aria-current=${isAwaited ? "true" : null}>
            <${Avatar} view=${view} seat=${seat} />
            <span class="seat-name clip">
              ${nameOf(view, seat)}
              ${seat === view.you && !isReplay && htm`<span class="muted roomy"> (${T.you})</span>`}
            </span>
            <span class="seat-facts">
              <${game.SeatFacts} view=${view} seat=${seat} />
              ${away && htm`<span class="badge">${T.away}</span>`}
            </span>
          </li>`;
      })}
    </ul>`;
}
