import { count } from "../../../core/language.js";
import { fly, seatAt, useMotion } from "../../../ui/motion.js";
import { Figure, nameOf } from "../../../ui/people.js";
import { classes, htm } from "../../../ui/view.js";
import { laidBefore, winningMove } from "../history.js";
import { Card, CardBack } from "../pieces/card.js";
import { MoveSum } from "../pieces/sum.js";
import { cardName, N } from "../words.js";
import { Hand, Tray, useDraft } from "./hand.js";
import { explain } from "./notices.js";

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

/** The last few cards of the pile, which everyone saw being laid. */
function pileOf({ state }, events) {
  const laid = laidBefore(events, events.length + 1);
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

/** A move under its author's name. A fault is shown as one. */
function PastMove({ view, events, event, isLive }) {
  const { seat, action, fault, step, version } = event;
  // Among players who referee, a move that nobody challenged may be wrong, and keeps its question mark.
  const isSettled = view.options.referee !== "players" ||
    events.some((each) => each.type === "move_challenged" && each.step === step);
  return htm`
    <div class=${classes("past", { wrong: fault })}>
      <p class="author clip">${(fault ? N.faultBy : N.playedBy)(nameOf(view, seat))}</p>
      <${MoveSum} move=${action} top=${!fault && laidBefore(events, version).at(-1)} isSettled=${isSettled} />
    </div>
    ${fault && !isLive && htm`<p>${explain(fault)}</p>`}`;
}

/** The latest thing played, unless the top card says it all. */
function lastMove(events) {
  const last = events.findLast(({ type }) =>
    /^(move_played|fault_called|fault_explained|card_drawn|turn_passed|round_dealt)$/.test(type)
  );
  return last?.action && (last.action.type !== "match" || winningMove(events, last)) ? last : null;
}

export function Board({ view, events, isLive, busy, act, latest, coming }) {
  const { state, options } = view;
  const isMyMove = Boolean(isLive) && view.legal.length > 0 && !state.pending;
  const mine = { view, isLive, isMyMove, busy, act, ...useDraft(view) };
  const pile = pileOf(view, events);
  const past = coming?.action ? coming : lastMove(events);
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
        ${(isMyMove || state.pending) && !coming
          ? htm`<${Tray} ...${mine} />`
          : past && htm`<${PastMove} view=${view} events=${events} event=${past} isLive=${isLive} />`}
      </div>
      ${latest}
    </section>
    ${state.hand && (state.hand.length > 0 || isMyMove) && htm`<${Hand} ...${mine} />`}`;
}
