// The middle of the table: the five face-down slots, and the stalls with their bets.

import { minus, signed } from "../../core/language.js";
import { Answer } from "../../ui/controls.js";
import { Icon } from "../../ui/icons.js";
import { markOf, nameOf } from "../../ui/people.js";
import { classes, htm } from "../../ui/view.js";
import { Rosette, SpiceArt } from "./art.js";
import { SPICES } from "./box.js";
import { M } from "./words.js";

function Slot({ slot, spice, choice }) {
  const label = M.slotHolds(slot, spice ? M[spice] : M.unseen);
  const face = htm`
    <span class=${spice ? "slot-card" : "slot-card down"}>
      ${spice ? htm`<${SpiceArt} spice=${spice} /><span>${M[spice]}</span>` : htm`<${Rosette} />`}
    </span>
    <span class="worth">${slot}</span>`;
  if (!choice.offers("slot", slot)) {
    return htm`<div class="slot" data-slot=${slot} role="img" aria-label=${label}>${face}</div>`;
  }
  return htm`
    <${Answer} class="slot target" data-slot=${slot} label=${label}
      onClick=${() => choice.add({ slot })}>${face}<//>`;
}

function Bet({ view, bet, choice }) {
  const { id, seat, value, spice } = bet;
  const label = M.betOf(nameOf(view, seat), value === null ? M.faceDown : minus(value), M[spice]);
  const look = classes("bet", {
    down: value === null,
    negative: value < 0,
    chosen: choice.chosen?.bet === id,
  });
  const face = value === null ? "?" : minus(value);
  if (!choice.offers("bet", id)) {
    return htm`
      <span class=${look} data-bet=${id} role="img" aria-label=${label} title=${label}>${face}</span>`;
  }
  return htm`
    <${Answer} class="${look} target" data-bet=${id} label=${label}
      onClick=${() => choice.add({ bet: id })}>${face}<//>`;
}

/** One seat's tokens on one spice. */
function Stake({ view, seat, bets, choice }) {
  return htm`
    <span class="stake hue-${seat}">
      <span class="owner" aria-hidden="true">${markOf(view, seat)}</span>
      ${bets.map((bet) => htm`<${Bet} key=${bet.id} view=${view} bet=${bet} choice=${choice} />`)}
    </span>`;
}

/** As far as this viewer knows it. A token that is face down may lower it. */
function Price({ state, spice }) {
  const slot = state.board.indexOf(spice) + 1;
  const values = state.bets.filter((bet) => bet.spice === spice).map((bet) => bet.value);
  const change = values.reduce((sum, value) => sum + Math.min(value ?? 0, 0), state.modifiers[spice]);
  const marked = (text) => change ? htm`<b class=${change > 0 ? "rise" : "fall"}>${text}</b>` : text;
  if (!slot) return htm`<span class="price">${M.value} ? ${change !== 0 && marked(signed(change))}</span>`;
  return htm`
    <span class="price">
      ${M.value} ${values.includes(null) && htm`
        <span role="img" aria-label=${M.atMost} title=${M.atMost}>≤ </span>`}
      ${marked(minus(slot + change))}
    </span>`;
}

function Stall({ view, spice, choice }) {
  const { closed, bets } = view.state;
  const stakes = view.seats.map((_, seat) => bets.filter((bet) => bet.spice === spice && bet.seat === seat));
  return htm`
    <div class=${classes(`stall ${spice}`, { shut: spice === closed })} data-spice=${spice} role="group"
      aria-label=${M[spice]}>
      <${SpiceArt} spice=${spice} />
      <div class="stall-name">
        <strong>${M[spice]}</strong>
        <${Price} state=${view.state} spice=${spice} />
      </div>
      <div class="bets">
        ${spice === closed && htm`<span class="badge"><${Icon} name="lock" />${M.closed}</span>`}
        ${stakes.map((own, seat) => own.length > 0 && htm`
          <${Stake} view=${view} seat=${seat} bets=${own} choice=${choice} />`)}
      </div>
      ${choice.offers("spice", spice) && htm`
        <${Answer} class="cover-all target" label=${M.choose(M[spice])}
          onClick=${() => choice.add({ spice })} />`}
    </div>`;
}

export function Market({ view, choice }) {
  return htm`
    <div class="slots" role="group" aria-label=${M.board}>
      ${view.state.board.map((spice, index) => htm`
        <${Slot} slot=${index + 1} spice=${spice} choice=${choice} />`)}
    </div>
    <div class="stalls">
      ${SPICES.map((spice) => htm`<${Stall} view=${view} spice=${spice} choice=${choice} />`)}
    </div>`;
}
