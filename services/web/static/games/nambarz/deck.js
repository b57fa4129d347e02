// What a card's name says, and how a calculation is written.

import { areSame, copies } from "../../core/fairness.js";
import { minus } from "../../core/language.js";

// The animals of 1 and 6, of 2 and 7, and so on.
const ANIMALS = [["lion", "owl"], ["turtle", "fox"], ["bee", "hippo"], ["elephant", "frog"], [
  "zebra",
  "whale",
]];
const NUMBERS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
const JOKERS = ["change-number", "change-picture", "change-any", "replay"];
export const JOKER_COPIES = { beginner: 3, confirmed: 2, expert: 1 };

export const SIGNS = { "+": "+", "-": "−", "*": "×", "/": "÷" };

export const isJoker = (card) => JOKERS.includes(card);
export const numberOf = (card) => parseInt(card);
export const faceOf = (card) => card.split("-")[1];

/** The cards of a move, with the new top card last. */
export const cardsOf = (move) =>
  [move.joker, move.replay && "replay", ...move.cards ?? [move.card]].filter(Boolean);

/** Such as `((10 + 1) + 1) − 9`: the brackets show that it is worked from left to right. */
export function written({ cards, ops }) {
  const [first, ...rest] = cards.map(numberOf);
  const extend = (text, number, index) => `${index ? `(${text})` : text} ${SIGNS[ops[index]]} ${number}`;
  return rest.reduce(extend, first).replaceAll(" ", "\u00a0");
}

export const worked = ({ left, op, right, result }) =>
  `${minus(left)} ${SIGNS[op]} ${right} = ${minus(result)}`;

export function isDealtBy(shuffled, log, options) {
  const deck = [
    ...NUMBERS.flatMap((number) => copies(`${number}-symbol`, 4)),
    ...NUMBERS.flatMap((number) =>
      ANIMALS[(number - 1) % 5].flatMap((animal) => copies(`${number}-${animal}`, 2))
    ),
    ...JOKERS.flatMap((joker) => copies(joker, JOKER_COPIES[options.variant])),
  ];
  return log.filter((event) => event.type === "round_dealt").every(({ round, top, hands, stock }) => {
    const cards = shuffled(`deal/${round}`, deck);
    const [first] = cards.splice(cards.findIndex((card) => !isJoker(card)), 1);
    return first === top && areSame(cards, [...hands.flat(), ...stock]);
  });
}
