// Whose turn it is, and how long they have.

import { serverNow } from "../core/api.js";
import { duration, listOf } from "../core/language.js";
import { Button } from "../ui/controls.js";
import { Icon } from "../ui/icons.js";
import { nameOf } from "../ui/people.js";
import { classes, htm, useTick } from "../ui/view.js";
import { T } from "../words/common.js";

const HURRY_SECONDS = 10;
const MOST_NAMES = 2;

function Clock({ deadline }) {
  useTick(250);
  const seconds = Math.max(0, Math.ceil((Date.parse(deadline) - serverNow()) / 1000));
  const text = seconds >= 3600
    ? duration(Math.round(seconds / 3600) * 3600)
    : `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return htm`
    <span class=${classes("clock", { hurry: seconds <= HURRY_SECONDS })} role="timer" title=${T.timeLeft}>
      <${Icon} name="clock" />${text}
    </span>`;
}

function headline(game, view) {
  const awaited = view.waiting_for;
  if (view.seats[view.you]?.away) return view.paused ? T.pausedForYou : T.botPlaysForYou;
  if (view.paused) return T.paused;
  const own = game.headline(view);
  if (own) return own;
  if (awaited.includes(view.you)) return `${T.yourTurn}${T.exclaim}`;
  if (awaited.length > MOST_NAMES) return T.waitingForPlayers(awaited.length);
  return T.waitingFor(listOf(awaited.map((seat) => nameOf(view, seat))));
}

export function Status({ game, view, session, busy }) {
  const isAway = view.seats[view.you]?.away;
  return htm`
    <div class=${classes("status", { mine: view.waiting_for.includes(view.you) && !isAway })}>
      <p role="status">${headline(game, view)}</p>
      ${view.you === null && htm`<span class="badge"><${Icon} name="eye" />${T.watching}</span>`}
      ${isAway && htm`
        <${Button} class="button primary" off=${busy} onClick=${session.comeBack}>${T.imBack}<//>`}
      ${view.deadline && !isAway && htm`<${Clock} deadline=${view.deadline} />`}
    </div>`;
}
