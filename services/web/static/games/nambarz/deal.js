// The deal, made again from a game's secret.

import { areSame, copies } from "../../core/fairness.js";
import { isJoker, JOKER_COPIES, JOKERS } from "./deck.js";

// The animals of 1 and 6, of 2 and 7, and so on.
const ANIMALS = [["lion", "owl"], ["turtle", "fox"], ["bee", "hippo"], ["elephant", "frog"], [
  "zebra",
  "whale",
]];
const NUMBERS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

export const NUMBER_CARDS = [
  ...NUMBERS.flatMap((number) => copies(`${number}-symbol`, 4)),
  ...NUMBERS.flatMap((number) =>
    ANIMALS[(number - 1) % 5].flatMap((animal) => copies(`${number}-${animal}`, 2))
  ),
];

export function isDealtBy(shuffled, log, options) {
  const deck = [...NUMBER_CARDS, ...JOKERS.flatMap((joker) => copies(joker, JOKER_COPIES[options.variant]))];
  return log.filter((event) => event.type === "round_dealt").every(({ round, top, hands, stock }) => {
    const cards = shuffled(`deal/${round}`, deck);
    const [first] = cards.splice(cards.findIndex((card) => !isJoker(card)), 1);
    return first === top && areSame(cards, [...hands.flat(), ...stock]);
  });
}
