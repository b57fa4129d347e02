// Checks a deal on this device, by the method of docs/fairness.md.

import { sha256 } from "./sha256.js";

const utf8 = (text) => [...new TextEncoder().encode(text)];
const fromHex = (hex) => hex.match(/../g).map((pair) => parseInt(pair, 16));

const areSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
export const copies = (card, number) => Array(number).fill(card);
export const handsFrom = (cards, seats, size) =>
  Array.from({ length: seats }, (_, seat) => cards.slice(seat * size, (seat + 1) * size));

function* words(seed) {
  for (let block = 0;; block++) {
    const bytes = sha256([...seed, ...[24, 16, 8, 0].map((shift) => block >>> shift & 0xff)]);
    const hash = new DataView(Uint8Array.from(bytes).buffer);
    for (let start = 0; start < 32; start += 4) yield hash.getUint32(start);
  }
}

function below(stream, bound) {
  for (;;) {
    const word = stream.next().value;
    if (word < 2 ** 32 - 2 ** 32 % bound) return word % bound;
  }
}

function shuffled(stream, items) {
  const result = [...items];
  for (let last = result.length - 1; last > 0; last--) {
    const other = below(stream, last + 1);
    [result[last], result[other]] = [result[other], result[last]];
  }
  return result;
}

/** Gives a function that opens the stream of a purpose. */
function chanceOf(log) {
  const [created] = log;
  const entropies = created.seats.map(() => "");
  for (const event of created.seed === null ? log : []) {
    if (event.type === "game_started") break;
    if (["seat_joined", "seat_freed", "seat_removed"].includes(event.type)) {
      entropies[event.seat] = event.entropy ?? "";
    }
  }
  const key = sha256([...fromHex(created.secret), ...entropies.flatMap((entropy) => sha256(utf8(entropy)))]);
  return (purpose) => {
    const stream = words(sha256([...key, ...utf8(purpose)]));
    return {
      below: (bound) => below(stream, bound),
      pick: (items) => items[below(stream, items.length)],
      shuffled: (items) => shuffled(stream, items),
    };
  };
}

/**
 * Whether the log's secret is the one committed to, and every shuffle and lot is the one that it gives.
 * A game's `claims` yields pairs: what the log says, and what chance says.
 */
export function isFair({ claims }, log, commitment) {
  const [created] = log;
  const secret = fromHex(created.secret);
  if (created.commitment !== commitment || !areSame(sha256(secret), fromHex(commitment))) return false;
  if (created.seed !== null && !areSame(secret, sha256(utf8(`tablee/seed/${created.seed}`)))) return false;
  if (!log.some(({ type }) => type === "game_started")) return true;
  for (const [found, due] of claims(chanceOf(log), log, created.options, created.seats.length)) {
    if (!areSame(found, due)) return false;
  }
  return true;
}
