import { count } from "../../core/language.js";
import { fly, seatAt, useMotion } from "../../ui/motion.js";
import { Figure } from "../../ui/people.js";
import { htm } from "../../ui/view.js";
import { Card, CardBack } from "./card.js";
import { Hand, Tray, useDraft } from "./hand.js";
import { explain, Notices } from "./notices.js";
import { MoveSum } from "./sum.js";
import { cardName, N } from "./words.js";

const CARDS_UNDER = 2;

export function SeatFacts({ view, seat }) {
  const { hand_sizes: sizes, scores, out } = view.state;
  const place = out.indexOf(seat) + 1;
  return htm`
    ${place > 0
      ? htm`<${Figure} icon="trophy" label=${N.place(place)}>${place}<//>`
      : htm`<${Figure} icon="cards" look="held-count" label=${N.cards(sizes[seat])}>${sizes[seat]}<//>`}
    ${scores[seat] > 0 && htm`
      <${Figure} icon="star" label=${count(scores[seat], "point")}>${scores[seat]}<//>`}`;
}

function laidThisRound(events) {
  const dealt = events.findLastIndex((event) => event.type === "round_dealt");
  return events.slice(dealt).flatMap((event) => event.type === "round_dealt" ? [event.top] : event.laid ?? []);
}

/** The last few cards of the pile, which everyone saw being laid. */
function pileOf({ state }, events) {
  const laid = laidThisRound(events);
  return laid.at(-1) === state.top ? laid.slice(-Math.min(state.pile, CARDS_UNDER + 1)) : [state.top];
}

function animate(view, { type, seat, laid, card, cards }) {
  const isMine = seat === view.you;
  if (laid?.length) fly(".pile > :last-child", isMine ? ".tray" : seatAt(seat));
  if (type === "round_dealt") fly(".held", ".stock");
  if (type === "move_proposed" && !isMine) fly(".tray .card", seatAt(seat));
  if (type === "card_drawn" || type === "penalty_drawn") {
    const mine = (cards ?? [card]).map((name) => `.held[data-card="${name}"]`).join();
    fly(isMine ? mine : `${seatAt(seat)} .figure:first-child`, ".stock");
  }
}

/** The latest move, unless the top card says it all. */
function LastMove({ view, events, isLive }) {
  const last = events.findLast(({ type }) =>
    /^(move_played|fault_called|fault_explained|round_dealt)$/.test(type)
  );
  if (!last?.action || last.action.type === "match") return null;
  if (last.fault && !isLive && last.step === events.length) {
    return htm`<${MoveSum} move=${last.action} /><p>${explain(last.fault)}</p>`;
  }
  if (last.fault) return null;
  // Among players who referee, a move that nobody challenged may be wrong, and keeps its question mark.
  const isSettled = view.options.referee !== "players" ||
    events.some(({ type, step }) => type === "move_challenged" && step === last.step);
  const covered = laidThisRound(events).at(-1 - last.laid.length);
  return htm`<div class="past"><${MoveSum} move=${last.action} top=${covered} isSettled=${isSettled} /></div>`;
}

export function Board({ view, events, isLive, busy, act, latest }) {
  const { state, options } = view;
  const isMyMove = Boolean(isLive) && view.legal.length > 0 && !state.pending;
  const mine = { view, isLive, isMyMove, busy, act, ...useDraft(view) };
  const pile = pileOf(view, events);
  useMotion(events, (event) => animate(view, event));
  return htm`
    <section class="felt nambarz" aria-label=${N.table}>
      ${options.rounds > 1 && htm`<p class="round">${N.roundOf(state.round, options.rounds)}</p>`}
      <div class="piles">
        <div class=${state.stock ? "stock" : "stock spent"} role="img" aria-label=${N.stock(state.stock)}>
          <${CardBack} /><span>${state.stock}</span>
        </div>
        <div class="pile" role="img" aria-label=${N.topCard(cardName(state.top))} data-top=${state.top}>
          ${pile.map((card, index) => htm`<${Card} key=${state.pile - pile.length + index} card=${card} />`)}
        </div>
      </div>
      <div class="tray" aria-live=${isMyMove ? "polite" : null}>
        ${isMyMove || state.pending
          ? htm`<${Tray} ...${mine} />`
          : htm`<${LastMove} view=${view} events=${events} isLive=${isLive} />`}
      </div>
      ${latest}
    </section>
    ${state.hand && (state.hand.length > 0 || isMyMove) && htm`<${Hand} ...${mine} />`}
    ${isLive && htm`<${Notices} view=${view} events=${events} />`}`;
}
