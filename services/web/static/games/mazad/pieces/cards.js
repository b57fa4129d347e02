// Each trick and event card: its title, then its effect.

import { texts } from "../../../core/language.js";
import { M, THE } from "../words.js";
import { priceEvent } from "./constants.js";

const peek = (english, french) => [["Peek", `Look at ${english}.`], ["Coup d’œil", `Regarde ${french}.`]];

const CARDS = texts({
  peek_3_5: peek("slot 3 or 5", "la case 3 ou 5"),
  peek_2_4: peek("slot 2 or 4", "la case 2 ou 4"),
  peek_4_5: peek("slot 4 or 5", "la case 4 ou 5"),
  peek_any: peek("any slot", "la case de ton choix"),
  swap_slots: [["Swap", "Swap two slots that are side by side."], [
    "Échange",
    "Échange deux cases voisines.",
  ]],
  spy_tokens: [["Spy", "Look at the tokens on a spice."], ["Espion", "Regarde les jetons d’une épice."]],
  move_own: [["Rethink", "Move one of your tokens."], ["Volte-face", "Déplace un de tes jetons."]],
  move_rival: [["Meddle", "Move a rival’s token, unseen."], [
    "Coup bas",
    "Déplace un jeton adverse sans le voir.",
  ]],
  extra_bet: [["Extra bet", "Bet once more this turn."], ["Surenchère", "Mise une fois de plus ce tour-ci."]],
  bribe: [["Bribe", "A spice is worth 1 more."], ["Pot-de-vin", "Une épice vaut 1 de plus."]],

  reverse: [
    ["About turn", "For one round, turns go the other way."],
    ["Demi-tour", "Pendant une manche, on joue dans l’autre sens."],
  ],
  open_bets: [
    ["Open bets", "For one round, tokens are placed face up."],
    ["Mises ouvertes", "Pendant une manche, on mise face visible."],
  ],
  double_bets: [
    ["Double bets", "For one round, everyone bets twice."],
    ["Mises doubles", "Pendant une manche, chacun mise deux fois."],
  ],
  no_tricks: [
    ["Fair play", "For one round, no trick may be played."],
    ["Franc jeu", "Pendant une manche, aucune ruse n’est permise."],
  ],
  closed_stall: [
    ["Closed stall", "For one round, a spice drawn by lot takes no tokens."],
    ["Étal fermé", "Pendant une manche, une épice tirée au sort ne reçoit aucun jeton."],
  ],
  move_token: [
    ["Second thoughts", "Everyone may move one of their tokens."],
    ["Remue-ménage", "Chacun peut déplacer un de ses jetons."],
  ],
  take_back: [
    ["Refund", "Everyone may take one of their tokens back."],
    ["Remboursement", "Chacun peut reprendre un de ses jetons."],
  ],
  inspection: [
    ["Inspection", "The tokens on a spice drawn by lot are turned face up."],
    ["Inspection", "Les jetons d’une épice tirée au sort sont retournés."],
  ],
  rumour: [
    ["Rumour", "Everyone secretly sees a slot that is new to them, if any is."],
    ["Rumeur", "Chacun voit en secret une case inconnue, s’il lui en reste."],
  ],
  sandstorm: [
    ["Sandstorm", "Two slots side by side, drawn by lot, are swapped."],
    ["Tempête de sable", "Deux cases voisines, tirées au sort, sont échangées."],
  ],
});

export function titleOf(card) {
  const price = priceEvent(card);
  return price ? `${M[price.spice]}\u00a0${price.change > 0 ? "+1" : "−1"}` : CARDS[card][0];
}

export function effectOf(card) {
  const price = priceEvent(card);
  return price ? M.worth(THE[price.spice], price.change) : CARDS[card][1];
}

/** What an event card did, once its lot is drawn. */
export const outcomeOf = ({ event, spice }) => event === "closed_stall" ? M.shut(THE[spice]) : effectOf(event);
