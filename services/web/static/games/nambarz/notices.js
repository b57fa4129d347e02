// What a player should stop and read: their own fault, and the end of a round.

import { listOf, minus } from "../../core/language.js";
import { Standings } from "../../table/ending.js";
import { Button, Dialog } from "../../ui/controls.js";
import { htm, range, useKept } from "../../ui/view.js";
import { T } from "../../words/common.js";
import { faceOf, numberOf, SIGNS, worked, written } from "./deck.js";
import { MoveSum } from "./sum.js";
import { cardName, N } from "./words.js";

/** Why a move was a fault, with the player's own numbers. */
export function explain({ name, top, target, cards, result, shorter, reason }) {
  if (name === "wrong_result") return N.givesInstead(minus(result), target);
  if (name === "mixed_kinds") {
    return N[faceOf(cards[0]) === "symbol" ? "onlyAnimals" : "onlyDots"](listOf(cards.map(cardName)));
  }
  if (name === "too_many_cards") return N.shorterWay(written(shorter), target);
  const card = name === "matching_card" ? cards[0] : cards[1];
  if (reason === "wrong_kind") return N[`${cards[0]} needs`];
  const shared = numberOf(card) === target ? N.sameNumber(target) : N.sameAnimal(N[faceOf(top)]);
  return `${N.goesAlone(cardName(card), shared)} ${reason ? N.noJokerNeeded : N.notInSum}`;
}

function consequence({ type, laid, penalty, tries_left: triesLeft }) {
  if (type === "fault_explained") return triesLeft ? N.tryAgain(triesLeft) : N.noTriesLeft;
  return `${laid.length ? N.laidAnyway(listOf(laid.map(cardName))) : N.cardsComeBack} ${N.youDraw(penalty)}`;
}

/** A young child has met neither fractions nor negative numbers, so the first of them is put in words. */
function surpriseIn(steps) {
  const step = steps.find(({ result }) => /[-/]/.test(result));
  if (!step) return null;
  const sum = `${step.left} ${SIGNS[step.op]} ${step.right}`;
  return step.op === "/" ? N.notWhole(sum) : N.belowZero(sum);
}

function FaultNotice({ event }) {
  const { action, fault } = event;
  return htm`
    <div class="felt nambarz"><${MoveSum} move=${action} /></div>
    ${fault.name === "wrong_result" && htm`
      <ol class="workings">${fault.steps.map((step) => htm`<li>${worked(step)}</li>`)}</ol>`}
    <p class="lesson">${fault.name === "wrong_result" && surpriseIn(fault.steps)} ${explain(fault)}</p>
    <p>${consequence(event)}</p>`;
}

function RoundNotice({ view, event }) {
  const winners = range(view.seats.length).filter((seat) => event.places[seat] === 1);
  return htm`
    ${event.blocked && htm`<p>${N.blocked}</p>`}
    <${Standings} view=${view} scores=${event.scores} winners=${winners} />`;
}

/** The latest notice, unless the player has played on since. */
function noticeFor(seat, events) {
  const isNotice = (event) => event.type === "round_ended" || event.fault && event.seat === seat;
  const isOwnMove = (event) =>
    event.seat === seat && /^(move_played|move_proposed|card_drawn)$/.test(event.type);
  const last = events.findLast((event) => isNotice(event) || isOwnMove(event));
  return last && isNotice(last) && (last.by !== "bot" || !last.fault) ? last : null;
}

export function Notices({ view, events }) {
  const [read, setRead] = useKept("notice", view.id, 0);
  const event = view.you !== null && noticeFor(view.you, events);
  if (!event || event.version <= read) return null;
  const close = () => setRead(event.version);
  return htm`
    <${Dialog} title=${event.fault ? N[event.fault.name] : N.roundOver(event.round)} onClose=${close}>
      <${event.fault ? FaultNotice : RoundNotice} view=${view} event=${event} />
      <${Button} class="button primary large" data-first onClick=${close}>${T.gotIt}<//>
    <//>`;
}
