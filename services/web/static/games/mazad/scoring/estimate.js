// What spices and bets are worth, from a view alone. Each figure is `[least, most]` over all that the viewer
// has not seen, so the two meet once it has seen everything. A test holds this to the server's scoring.

import { SLOTS, SPICES, TOKENS } from "../pieces/constants.js";

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const ascending = (numbers) => [...numbers].sort((one, other) => one - other);
const exactly = (number) => [number, number];
const add = (ranges) => [0, 1].map((end) => sum(ranges.map((range) => range[end])));
/** What a token does to its spice's value. */
const loss = (token) => Math.min(token, 0);

/** The least and the most that a sum can be, when each weight multiplies a different number of `pool`. */
function extremes(weights, pool) {
  const heaviest = ascending(weights).reverse();
  const paired = (numbers) => sum(heaviest.map((weight, index) => weight * numbers[index]));
  return [paired(ascending(pool)), paired(ascending(pool).reverse())];
}

/** The terms of the spices' values added up, where each spice counts `weightOf(spice)` times. */
function termsOf({ board, modifiers, bets, trick_counts: seats }, weightOf) {
  const seenSlots = sum(board.map((spice, index) => spice ? weightOf(spice) * SLOTS[index] : 0));
  const unseenSlots = extremes(
    SPICES.filter((spice) => !board.includes(spice)).map(weightOf),
    SLOTS.filter((_, index) => !board[index]),
  );
  const seen = bets.filter((bet) => bet.value !== null);
  // A face-down token is one of those that its owner has not shown.
  const faceDownOf = (seat) => {
    const pool = [...TOKENS];
    for (const bet of seen) if (bet.seat === seat) pool.splice(pool.indexOf(bet.value), 1);
    const faceDown = bets.filter((bet) => bet.seat === seat && bet.value === null);
    return extremes(faceDown.map((bet) => weightOf(bet.spice)), pool.map(loss));
  };
  return {
    slot: add([exactly(seenSlots), unseenSlots]),
    modifier: exactly(sum(SPICES.map((spice) => weightOf(spice) * modifiers[spice]))),
    negatives: exactly(sum(seen.map((bet) => weightOf(bet.spice) * loss(bet.value)))),
    faceDown: add(seats.map((_, seat) => faceDownOf(seat))),
  };
}

function stakeOf({ bets, eliminated }, seat, spice) {
  if (eliminated.includes(seat)) return 0;
  return sum(bets.filter((bet) => bet.seat === seat && bet.spice === spice).map((bet) => Math.max(bet.value, 0)));
}

/** A spice's `value` and its `terms`, with the `stake` and the `points` of the viewer's own seat. */
export function estimateSpice({ state, you }, spice) {
  const terms = termsOf(state, (each) => Number(each === spice));
  const value = add(Object.values(terms));
  const stake = stakeOf(state, you, spice);
  return { terms, value, stake, points: value.map((end) => end * stake) };
}

/** This may be narrower than the sum of the spices' points, since no slot or token is in two places. */
export const estimateTotal = ({ state, you }) =>
  add(Object.values(termsOf(state, (spice) => stakeOf(state, you, spice))));

/** The spice on the one slot that has not been seen, if there is just one. */
export function lastSpice({ board }) {
  const unseen = SPICES.filter((spice) => !board.includes(spice));
  return unseen.length === 1 ? unseen[0] : null;
}
