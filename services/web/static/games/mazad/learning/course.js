// What the screens of lessons need of the game: see lessons/index.js.

import { minus, texts } from "../../../core/language.js";
import { L } from "../../../lessons/words.js";
import { titleOf } from "../pieces/cards.js";
import { M } from "../words.js";

export { Board, SeatFacts } from "../board/board.js";
export { lessons } from "./lessons.js";
export const seats = 3;

const C = texts({
  token: [(token) => `the token ${token}`, (token) => `le jeton ${token}`],
  slot: [(slot) => `slot ${slot}`, (slot) => `la case ${slot}`],
  ringed: ["the card with a ring round it", "la carte entourée"],
  tokenFirst: [
    "First tap one of your round tokens, then a spice.",
    "Touche d’abord un de tes jetons ronds, puis une épice.",
  ],
  inTheVote: ["Choose among the three cards of the vote.", "Choisis parmi les trois cartes du vote."],
  walkedOut: [
    "In a real game, you would have lost! Here you get another go.",
    "Dans une vraie partie, tu aurais perdu ! Ici, tu peux réessayer.",
  ],
});

/** The tricks and the vote are on the screen only in a step that `shows` them. */
export function simplified(view, { shows }) {
  const { state, legal } = view;
  return {
    ...view,
    state: { ...state, tricks: shows === "tricks" ? state.tricks : [], vote: shows === "vote" ? state.vote : null },
    legal: legal.filter(({ type }) => type !== "trick" || shows === "tricks"),
  };
}

export const objection = (_step, { type }) => type === "walk_out" ? () => C.walkedOut : null;

export function spell({ type, token, spice, card, slot }) {
  if (type === "bet") return L.tap([C.token(minus(token)), L.quoted(titleOf(spice))]);
  if (type === "trick") return L.tap([L.quoted(titleOf(card)), C.slot(slot)]);
  return L.tap([type === "vote" ? C.ringed : L.quoted(M.confirm)]);
}

export const whereToTap = (action) => ({ bet: C.tokenFirst, vote: C.inTheVote })[action.type] ?? spell(action);

export function partsOf({ type, ...fields }) {
  if (type === "confirm") return ".verdict .primary";
  return Object.entries(fields).map(([field, value]) => `[data-${field}="${value}"]`).join();
}
