import { count, signed, texts } from "../core/language.js";
import { Icon } from "../ui/icons.js";
import { Person } from "../ui/people.js";
import { by, htm, range } from "../ui/view.js";
import { P } from "../words/play.js";

const S = texts({
  // A table has at most twelve seats.
  place: [(rank) => rank + (["st", "nd", "rd"][rank - 1] ?? "th"), (rank) => rank + (rank === 1 ? "er" : "e")],
});

/** Seats in the order of their `ranks`. With `gains`, each score is shown as a total, after its gain. */
export function Standings({ view, scores, winners, ranks = view.ranks, gains = null, remark = (_seat) => "" }) {
  const wins = (seat) => winners.includes(seat);
  return htm`
    <ol class="standings">
      ${range(ranks.length).sort(by((seat) => ranks[seat])).map((seat) => htm`
        <li class=${wins(seat) ? "winner" : ""}>
          ${!gains && htm`<span class="rank">${S.place(ranks[seat])}</span>`}
          <${Person} view=${view} seat=${seat} />
          ${wins(seat) && htm`<${Icon} name="trophy" />`}
          ${remark(seat) && htm`<span class="badge">${remark(seat)}</span>`}
          ${scores && htm`<strong>${gains ? signed(gains[seat]) : count(scores[seat], "point")}</strong>`}
          ${gains && htm`<span class="aside total">${P.inAll(scores[seat])}</span>`}
        </li>`)}
    </ol>`;
}
