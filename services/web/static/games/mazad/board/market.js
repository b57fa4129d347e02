// The middle of the table: the five face-down slots, and the stalls with their bets.

import { minus, signed } from "../../../core/language.js";
import { Answer } from "../../../ui/controls.js";
import { Icon } from "../../../ui/icons.js";
import { markOf, nameOf } from "../../../ui/people.js";
import { classes, htm } from "../../../ui/view.js";
import { Rosette, SpiceArt } from "../pieces/art.js";
import { titleOf } from "../pieces/cards.js";
import { SPICES } from "../pieces/constants.js";
import { estimateSpice, lastSpice } from "../scoring/estimate.js";
import { SpicePoints } from "../scoring/points.js";
import { inRange } from "../scoring/term.js";
import { M, THE } from "../words.js";

/** `deduced` is what a card that has not been seen must be. */
function Slot({ slot, spice, deduced, choice }) {
  const known = spice ?? deduced;
  const label = M.slotHolds(slot, spice ? titleOf(spice) : deduced ? M.deduced(THE[deduced]) : M.unseen);
  const face = htm`
    <span class=${spice ? "slot-card" : "slot-card down"}>
      ${known ? htm`<${SpiceArt} spice=${known} /><span>${titleOf(known)}</span>` : htm`<${Rosette} />`}
    </span>
    <span class="slot-number">${M.slot(slot)}</span>`;
  if (!choice.offers("slot", slot)) {
    return htm`<div class="slot" data-slot=${slot} role="img" aria-label=${label}>${face}</div>`;
  }
  return htm`
    <${Answer} class="slot target" data-slot=${slot} label=${label}
      onClick=${() => choice.add({ slot })}>${face}<//>`;
}

function Bet({ view, bet, choice }) {
  const { id, seat, value, spice } = bet;
  const label = M.betOf(nameOf(view, seat), value === null ? M.faceDown : minus(value), titleOf(spice));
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

export function Stall({ view, spice, choice, isMine }) {
  const { closed, bets, modifiers } = view.state;
  const { value, stake, points } = estimateSpice(view, spice);
  const modifier = modifiers[spice];
  const stakes = view.seats.map((_, seat) => bets.filter((bet) => bet.spice === spice && bet.seat === seat));
  return htm`
    <div class=${classes(`stall ${spice}`, { shut: spice === closed })} data-spice=${spice} role="group"
      aria-label=${titleOf(spice)}>
      <${SpiceArt} spice=${spice} />
      <div class="stall-name">
        <strong>${titleOf(spice)}</strong>
        <span class="price">${M.value} <b>${inRange(value)}</b></span>
      </div>
      <div class="bets">
        ${spice === closed && htm`<span class="badge"><${Icon} name="lock" />${M.closed}</span>`}
        ${modifier !== 0 && htm`
          <span class="modifier ${modifier > 0 ? "rise" : "fall"}">${M.price} ${signed(modifier)}</span>`}
        ${stakes.map((own, seat) => own.length > 0 && htm`
          <${Stake} view=${view} seat=${seat} bets=${own} choice=${choice} />`)}
      </div>
      ${stake > 0 && htm`<${SpicePoints} view=${view} points=${points} isMine=${isMine} />`}
      ${choice.offers("spice", spice) && htm`
        <${Answer} class="cover-all target" label=${M.choose(titleOf(spice))}
          onClick=${() => choice.add({ spice })} />`}
    </div>`;
}

export const Slots = ({ state, choice }) =>
  htm`
    <div class="slots" role="group" aria-label=${M.board}>
      ${state.board.map((spice, index) => htm`
        <${Slot} slot=${index + 1} spice=${spice} deduced=${lastSpice(state)} choice=${choice} />`)}
    </div>`;

export function Market({ view, choice, isMine }) {
  return htm`
    <${Slots} state=${view.state} choice=${choice} />
    <p class="caption">${M.tokensBet}</p>
    <div class="stalls">
      ${SPICES.map((spice) => htm`<${Stall} view=${view} spice=${spice} choice=${choice} isMine=${isMine} />`)}
    </div>`;
}
