// The deal, made again from a game's secret.

import { areSame, copies } from "../../core/fairness.js";
import { EVENTS, PRICE_EVENTS, SPICES, TRICKS } from "./constants.js";

export function isDealtBy(shuffled, log, options) {
  const deck = (names, numbers) => names.flatMap((name) => copies(name, numbers[name] ?? 0));
  const { board, hands, pile } = log.find((event) => event.type === "market_opened");
  const tricks = shuffled("tricks", deck(Object.keys(TRICKS), options.tricks));
  return areSame(board, shuffled("board", SPICES)) &&
    areSame(hands.flat(), tricks.slice(0, hands.flat().length)) &&
    areSame(pile, shuffled("events", deck([...PRICE_EVENTS, ...Object.keys(EVENTS)], options.events)));
}
