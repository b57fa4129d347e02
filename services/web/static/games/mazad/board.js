import { fly, focus, pulse, seatAt, useMotion } from "../../ui/motion.js";
import { Figure } from "../../ui/people.js";
import { htm, useLayoutEffect, useRef } from "../../ui/view.js";
import { ROUNDS } from "./box.js";
import { effectOf, titleOf } from "./cards.js";
import { useChoice } from "./choice.js";
import { Market } from "./market.js";
import { Purse } from "./purse.js";
import { Vote } from "./vote.js";
import { M } from "./words.js";

export function SeatFacts({ view, seat }) {
  const { trick_counts: tricks, first, eliminated } = view.state;
  if (eliminated.includes(seat)) return htm`<span class="badge">${M.gone}</span>`;
  return htm`
    <${Figure} icon="cards" label=${M.trickCount(tricks[seat])}>${tricks[seat]}<//>
    ${seat === first && htm`<${Figure} icon="purse" look="corner" label=${M.firstPlayer} />`}`;
}

const slotAt = (slot) => `[data-slot="${slot}"] .slot-card`;
const stallOf = (spice) => `[data-spice="${spice}"]`;

function animate({ type, seat, bet, origin, slot, spice, look }) {
  if (type === "bet_placed") fly(`[data-bet="${bet}"]`, seatAt(seat));
  if (type === "bet_moved") fly(`[data-bet="${bet}"]`, stallOf(origin));
  if (type === "ballot_cast") fly(`[data-ballot="${seat}"]`, seatAt(seat));
  if (type === "slot_revealed" || type === "slot_seen" || look) pulse(slotAt(slot ?? look.slot));
  if (type === "price_changed") pulse(`${stallOf(spice)} .stall-name`);
  if (type === "tokens_seen" || type === "tokens_revealed") pulse(`${stallOf(spice)} .bet`);
  if (type === "market_closed") pulse(".slot-card, .bet");
  if (type === "slots_swapped") {
    fly(slotAt(slot), `[data-slot="${slot + 1}"]`);
    fly(slotAt(slot + 1), `[data-slot="${slot}"]`);
  }
}

/** Takes the keyboard to the targets, and back to the tokens when the last of them has gone. */
function useGuidedFocus(next) {
  const wasAiming = useRef(false);
  useLayoutEffect(() => {
    const isLost = document.activeElement === document.body;
    if (next && (isLost || document.activeElement.matches(".purse :focus-visible"))) {
      focus(document.querySelector(".felt .target"), isLost);
    } else if (!next && wasAiming.current && isLost) focus(document.querySelector("button.token"));
    wasAiming.current = Boolean(next);
  }, [next]);
}

export function Board(props) {
  const { view, events, latest } = props;
  const { round, phase, effect, history, vote, tokens } = view.state;
  const choice = useChoice(props);
  const ruling = phase === "event" ? history.at(-1).event : effect;
  useMotion(events, animate);
  useGuidedFocus(choice.next);
  return htm`
    <section class="felt mazad" aria-label=${M.market}>
      <p class="ruling">
        <strong>${M.roundOf(round, ROUNDS)}</strong>
        ${ruling && htm`<span><b>${titleOf(ruling)}.</b> ${effectOf(ruling)}</span>`}
      </p>
      <${Market} view=${view} choice=${choice} />
      ${latest}
    </section>
    ${vote && htm`<${Vote} ...${props} choice=${choice} />`}
    ${tokens && phase !== "over" && htm`<${Purse} ...${props} choice=${choice} />`}`;
}
