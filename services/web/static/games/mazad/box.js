// What the box holds, in the order that shuffles start from.

import { areSame, copies } from "../../core/fairness.js";

export const SPICES = ["saffron", "cardamom", "turmeric", "cumin", "cinnamon"];
export const ROUNDS = 6;

/** Each trick, and its icon. */
export const TRICKS = {
  peek_3_5: "eye",
  peek_2_4: "eye",
  peek_4_5: "eye",
  peek_any: "eye",
  swap_slots: "swap",
  spy_tokens: "eye",
  move_own: "move",
  move_rival: "move",
  extra_bet: "plus",
  bribe: "up",
};

/** Each event that is about no one spice, and its icon. */
export const EVENTS = {
  reverse: "swap",
  open_bets: "eye",
  double_bets: "plus",
  no_tricks: "close",
  closed_stall: "lock",
  move_token: "move",
  take_back: "undo",
  inspection: "eye",
  rumour: "bulb",
  sandstorm: "wind",
};

const PRICE_EVENTS = SPICES.flatMap((spice) => [`raise_${spice}`, `lower_${spice}`]);

export function priceEvent(card) {
  const [verb, spice] = card.split("_");
  return PRICE_EVENTS.includes(card) ? { spice, change: verb === "raise" ? 1 : -1 } : null;
}

export function isDealtBy(shuffled, log, options) {
  const deck = (names, numbers) => names.flatMap((name) => copies(name, numbers[name] ?? 0));
  const { board, hands, pile } = log.find((event) => event.type === "market_opened");
  const tricks = shuffled("tricks", deck(Object.keys(TRICKS), options.tricks));
  return areSame(board, shuffled("board", SPICES)) &&
    areSame(hands.flat(), tricks.slice(0, hands.flat().length)) &&
    areSame(pile, shuffled("events", deck([...PRICE_EVENTS, ...Object.keys(EVENTS)], options.events)));
}
