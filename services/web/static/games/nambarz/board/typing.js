// A move, typed. Each function gives the draft that a key leads to, or null if the hand has no such card.

import { isJoker, isSymbol, numberOf } from "../pieces/deck.js";
import { withCard, withoutSign } from "./draft.js";

export const OPERATORS = {
  "+": "+",
  "-": "-",
  "−": "-",
  "*": "*",
  x: "*",
  "×": "*",
  "/": "/",
  ":": "/",
  "÷": "/",
};

/** The free places that hold this number, the drawn card's first. */
function placesOf(number, { hand, drawn }, taken) {
  return [...hand.keys()]
    .filter((place) => numberOf(hand[place]) === number && !taken.includes(place))
    .sort((one, other) => Number(hand[other] === drawn) - Number(hand[one] === drawn));
}

/** These numbers in cards of one kind, keeping what it can of `picks`. A key cannot say which kind it means. */
function inOneKind(numbers, picks, state, wantsSymbols) {
  const places = [];
  for (const [index, number] of numbers.entries()) {
    const fitting = placesOf(number, state, places).filter((place) =>
      isSymbol(state.hand[place]) === wantsSymbols
    );
    if (!fitting.length) return null;
    places.push(fitting.includes(picks[index]) ? picks[index] : fitting[0]);
  }
  return places;
}

function withNumber(draft, state, number, maxCards) {
  const [place] = placesOf(number, state, draft.picks);
  const next = place === undefined ? null : withCard(draft, state.hand, place, maxCards);
  if (!next) return null;
  const numbers = next.picks.map((each) => numberOf(state.hand[each]));
  const kind = isSymbol(state.hand[next.picks[0]]);
  const picks = inOneKind(numbers, next.picks, state, kind) ?? inOneKind(numbers, next.picks, state, !kind);
  return { ...next, picks: picks ?? next.picks };
}

/** Takes back the last sign or card, then the jokers. */
export function undone(draft) {
  const { picks, ops, joker } = draft;
  if (ops.length > 0 && ops.length === picks.length) return withoutSign(draft, ops.length - 1);
  if (picks.length) return { ...draft, picks: picks.slice(0, -1), ops: ops.at(-1) ? ops : ops.slice(0, -1) };
  return joker === null ? { ...draft, replay: null } : { ...draft, joker: null };
}

/** 1 then 0 is 10. The same number again, with no sign between, is another card of that number. */
export function withDigit(draft, state, digit, maxCards) {
  const { hand } = state;
  const last = draft.ops.length < draft.picks.length ? draft.picks.at(-1) : null;
  const lastNumber = last === null ? null : numberOf(hand[last]);
  if (digit === 0 && lastNumber === 10) return draft;
  if (digit === 0 && lastNumber === 1) return withNumber(undone(draft), state, 10, maxCards);
  if (digit === lastNumber || digit === 1 && lastNumber === 10) {
    const earlier = draft.picks.slice(0, -1);
    const places = placesOf(lastNumber, state, earlier);
    const faces = [...new Set(places.map((place) => hand[place]))];
    const face = faces[(faces.indexOf(hand[last]) + 1) % faces.length];
    return { ...draft, picks: [...earlier, places.find((place) => hand[place] === face)] };
  }
  return withNumber(draft, state, digit || 10, maxCards) ??
    (digit === 1 ? withNumber(draft, state, 10, maxCards) : null);
}

/** The next joker that changes the top card, and after the last of them none. */
export function withNextJoker(draft, hand) {
  const jokers = [...new Set(hand.filter((card) => isJoker(card) && card !== "replay"))];
  if (!jokers.length) return null;
  const next = jokers[jokers.indexOf(hand[draft.joker]) + 1];
  return withCard(draft, hand, next ? hand.indexOf(next) : draft.joker);
}

export const withReplay = (draft, hand) =>
  hand.includes("replay") ? withCard(draft, hand, draft.replay ?? hand.indexOf("replay")) : null;
