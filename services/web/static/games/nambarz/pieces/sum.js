// A move laid out on the table, with its brackets.

import { htm, range } from "../../../ui/view.js";
import { N } from "../words.js";
import { Card } from "./card.js";
import { numberOf, SIGNS, worked } from "./deck.js";

const bracket = (text) => htm`<span class="bracket" aria-hidden="true">${text}</span>`;

function Sign({ op, onClick }) {
  const label = op ? N[op] : N.missingSign;
  if (!onClick) return htm`<span class="sign" role="img" aria-label=${label}>${SIGNS[op]}</span>`;
  return htm`
    <button type="button" class=${op ? "sign" : "sign gap"} aria-label=${op ? N.takeBack(label) : label}
      onClick=${onClick}>
      ${SIGNS[op] ?? "?"}
    </button>`;
}

/** After a last sign comes a gap for the card that is still to be chosen. */
export function Sum({ jokers = [], cards, ops = [], top, isSettled, onSign }) {
  const terms = Math.max(cards.length, ops.length + 1);
  return htm`
    <div class="sum" style=${{ "--terms": terms + jokers.length * 0.7 }}>
      ${jokers.map((card) => htm`<${Card} card=${card} />`)}
      ${terms > 2 && bracket("(".repeat(terms - 2))}
      ${range(terms).map((index) => htm`
        ${index > 0 && htm`<${Sign} op=${ops[index - 1]} onClick=${onSign && (() => onSign(index - 1))} />`}
        ${cards[index]
          ? htm`<${Card} key=${cards[index] + index} card=${cards[index]} />`
          : htm`<span class="card gap" />`}
        ${index > 0 && index < terms - 1 && bracket(")")}`)}
      ${terms > 1 && top && htm`
        <span class="goal">= ${numberOf(top)}${!isSettled && htm`<small>?</small>`}</span>`}
    </div>`;
}

export function MoveSum({ move, ...goal }) {
  const jokers = [move.joker, move.replay && "replay"].filter(Boolean);
  return htm`<${Sum} jokers=${jokers} cards=${move.cards ?? [move.card]} ops=${move.ops} ...${goal} />`;
}

export const Workings = ({ steps }) =>
  steps.length > 0 && htm`<ol class="workings">${steps.map((step) => htm`<li>${worked(step)}</li>`)}</ol>`;
