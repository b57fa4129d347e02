// Nambarz's events, each as a sentence about `who`.

import { count, minus, texts } from "../../core/language.js";
import { nameOf } from "../../ui/people.js";
import { cardsIn, penaltiesIn, stepOf, winningMove } from "./history.js";
import { written } from "./pieces/deck.js";
import { cardName, N } from "./words.js";

const S = texts({
  dealt: [(round) => `Round ${round} is dealt.`, (round) => `La manche ${round} est distribuée.`],
  lays: [(who, move) => `${who} plays ${move}.`, (who, move) => `${who} joue ${move}.`],
  proposes: [(who, move) => `${who} puts down ${move}.`, (who, move) => `${who} propose ${move}.`],
  tries: [
    (who, move, why) => `${who} tries ${move}: ${why}.`,
    (who, move, why) => `${who} tente ${move} : ${why}.`,
  ],
  withJoker: [(card) => `a joker, then ${card}`, (card) => `un joker, puis ${card}`],
  thatMakes: [
    (result, target) => `that makes ${result}, not ${target}`,
    (result, target) => `ça fait ${result}, pas ${target}`,
  ],
  again: ["And plays again!", "Et rejoue !"],
  masterStroke: [(bonus) => `Master stroke: +${bonus}!`, (bonus) => `Coup de maître : +${bonus} !`],
  rightly: [(who) => `${who} challenges, and is right.`, (who) => `${who} conteste, et a raison.`],
  wrongly: [
    (who) => `${who} challenges, but the move is sound.`,
    (who) => `${who} conteste, mais le coup est bon.`,
  ],
  draws: [(who) => `${who} draws a card.`, (who) => `${who} pioche une carte.`],
  owes: [
    (who, cards) => `${who} takes ${count(cards, "penalty card")}.`,
    (who, cards) => `${who} prend ${count(cards, "carte")} de pénalité.`,
  ],
  reshuffled: ["The pile is shuffled into a new stock.", "On mélange la pile pour refaire la pioche."],
  passes: [(who) => `${who} passes.`, (who) => `${who} passe.`],
  out: [
    (who, points) => `${who} has no cards left: +${points}!`,
    (who, points) => `${who} n’a plus de cartes : +${points} !`,
  ],
  isItRight: [(who) => `${who} played this. Is it right?`, (who) => `${who} a joué ceci. C’est juste ?`],
  checking: ["The others are checking the move", "Les autres vérifient le coup"],
  playAgain: ["Your turn again!", "Encore à toi !"],
});

export function moveInWords(move) {
  if (move.type === "calculate") return written(move);
  return move.type === "change" ? S.withJoker(cardName(move.card)) : cardName(move.card);
}

function faultInBrief({ name, result, target }) {
  return name === "wrong_result" ? S.thatMakes(minus(result), target) : N[name].toLowerCase();
}

export const whyBlocked = (events, event) =>
  stepOf(events, event).some(({ stuck }) => stuck) ? N.blocked : N.tooLong;

export function isNotable(event, { view, events }) {
  if (event.type === "move_played") return event.bonus > 0 || Boolean(winningMove(events, event));
  if (event.type === "penalty_drawn") return event.reason === "challenge";
  // A player's own fault has a card.
  if (event.fault) return event.seat !== view.you;
  return ["move_challenged", "seat_out", "round_ended"].includes(event.type);
}

export function describe(event, who, view, events) {
  const { action } = event;
  switch (event.type) {
    case "round_dealt":
      return S.dealt(event.round);
    case "move_played":
      return [
        S.lays(who, moveInWords(action)),
        event.bonus && S.masterStroke(event.bonus),
        action.replay && S.again,
      ]
        .filter(Boolean).join(" ");
    case "move_proposed":
      return S.proposes(who, moveInWords(action));
    case "move_challenged":
      return event.upheld ? S.rightly(who) : S.wrongly(who);
    case "fault_called":
    case "fault_explained":
      return S.tries(who, moveInWords(action), faultInBrief(event.fault));
    case "card_drawn":
      return S.draws(who);
    case "penalty_drawn": {
      const penalties = penaltiesIn(events, event);
      return event.version === penalties.at(-1).version && S.owes(who, cardsIn(penalties));
    }
    case "stock_reshuffled":
      return S.reshuffled;
    case "turn_passed":
      return S.passes(who);
    case "seat_out":
      return S.out(who, event.points);
    case "round_ended":
      return [
        view.options.rounds > 1 && `${N.roundOver(event.round)}.`,
        event.blocked && whyBlocked(events, event),
      ].filter(Boolean).join(" ");
  }
}

export function headline(view) {
  const { pending, replaying, turn } = view.state;
  if (pending) return view.legal.length ? S.isItRight(nameOf(view, pending.seat)) : S.checking;
  return replaying && turn === view.you && S.playAgain;
}
