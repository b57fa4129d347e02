// What a review says of a moment, from the two moves and the seat's own view.

import { count, listOf, minus, texts } from "../../../core/language.js";
import { nameOf } from "../../../ui/people.js";
import { htm } from "../../../ui/view.js";
import { explain } from "../board/notices.js";
import { cardsOf, isJoker, numberOf } from "../pieces/deck.js";
import { MoveSum, Workings } from "../pieces/sum.js";
import { moveInWords as laidInWords } from "../story.js";
import { cardName, N } from "../words.js";

const A = texts({
  "did draw": ["You drew a card.", "Tu as pioché."],
  "did pass": ["You passed.", "Tu as passé."],
  "did accept": ["You said that the move was right.", "Tu as dit que le coup était juste."],
  "did challenge": ["You said that the move was wrong.", "Tu as dit que le coup était faux."],
  draw: ["Draw a card.", "Piocher une carte."],
  pass: ["Pass.", "Passer."],
  accept: ["Say that the move is right.", "Dire que le coup est juste."],
  challenge: ["Say that the move is wrong.", "Dire que le coup est faux."],
  withReplay: [(move) => `${move}, with the joker “Play again”`, (move) => `${move}, avec le joker « Rejoue »`],

  sameNumber: [
    (number) => `It has the number ${number}, like the top card.`,
    (number) => `C’est un ${number}, comme la carte du dessus.`,
  ],
  sameAnimal: ["It is the same animal as on the top card.", "C’est le même animal que sur la carte du dessus."],
  afterJoker: [
    (card) => `The joker lets you lay the ${card}.`,
    (card) => `Le joker te permet de poser le ${card}.`,
  ],
  usesDrawn: ["It uses the card that you had just drawn.", "Ça utilise la carte que tu venais de piocher."],
  goesOut: ["You would have had no cards left!", "Tu n’aurais plus eu aucune carte !"],
  noOutOnJoker: [
    "With “Play again” you cannot finish: you have to play once more.",
    "Avec « Rejoue », on ne peut pas finir : il faut encore jouer.",
  ],
  sheds: [
    (cards) => `You get rid of ${count(cards, "card")}.`,
    (cards) => `Tu poses ${count(cards, "carte")}.`,
  ],
  shedsNotDraws: [
    (cards) => `You get rid of ${count(cards, "card")}, instead of taking one.`,
    (cards) => `Tu poses ${count(cards, "carte")}, au lieu d’en prendre une.`,
  ],
  shedsMore: [
    (cards, fewer) => `You get rid of ${cards} cards, instead of ${fewer}.`,
    (cards, fewer) => `Tu poses ${cards} cartes, au lieu ${fewer > 1 ? `de ${fewer}` : "d’une seule"}.`,
  ],
  playsAgain: ["And you play again at once.", "Et tu rejoues tout de suite."],
  masterStroke: [
    (cards) => `${cards} cards in one calculation: a master stroke, with bonus points!`,
    (cards) => `${cards} cartes dans un calcul : c’est un coup de maître, avec des points en plus !`,
  ],
  keeps: [
    (jokers) => `You keep your ${jokers > 1 ? "jokers" : "joker"} for later.`,
    (jokers) => `Tu gardes ${jokers > 1 ? "tes jokers" : "ton joker"} pour plus tard.`,
  ],
  the: [(card) => `the ${card}`, (card) => `le ${card}`],
  leaves: [(cards) => `You keep ${cards} for later.`, (cards) => `Tu gardes ${cards} pour plus tard.`],
  botPrefers: [
    "The strongest bot thinks that gives you a better chance.",
    "Le bot le plus fort pense que ça te donne plus de chances.",
  ],
  nothingToLay: ["None of your cards could be laid.", "Aucune de tes cartes ne pouvait être posée."],
  wasWrong: [(who) => `${who}’s move broke a rule.`, (who) => `Le coup de ${who} n’était pas permis.`],
  wasRight: [
    (who) => `${who}’s move was right. Saying that it is wrong can cost you a card.`,
    (who) => `Le coup de ${who} était juste. Dire que c’est faux peut te coûter une carte.`,
  ],
  noMistake: ["This is allowed.", "Ça, c’est permis."],
});

const MASTER_STROKE_CARDS = 4;
const OPERATIONS = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => left / right,
};

/** A calculation one operation at a time, or nothing if that would take fractions. */
function stepsOf({ cards, ops }) {
  let result = numberOf(cards[0]);
  const steps = ops.map((op, index) => {
    const [left, right] = [result, numberOf(cards[index + 1])];
    result = OPERATIONS[op](left, right);
    return { left, op, right, result };
  });
  return steps.every((step) => Number.isInteger(step.result)) ? steps : [];
}

export function moveInWords(_view, action) {
  if (!cardsOf(action).length) return A[action.type];
  return action.replay ? A.withReplay(laidInWords(action)) : laidInWords(action);
}

export function Move({ view, action, fault, isPlayed }) {
  const { top, pending } = view.state;
  if (!cardsOf(action).length) {
    return htm`
      <p class="move">${A[isPlayed ? `did ${action.type}` : action.type]}</p>
      ${!isPlayed && pending?.action.ops && htm`<${Workings} steps=${stepsOf(pending.action)} />`}`;
  }
  const isWorked = action.ops?.length > 1 && (!isPlayed || fault?.name === "wrong_result");
  return htm`
    <${MoveSum} move=${action} top=${!fault && top} isSettled />
    ${isWorked && htm`<${Workings} steps=${fault?.steps ?? stepsOf(action)} />`}`;
}

/** Why a move that is no calculation is allowed. A calculation shows that by its working. */
function whyAllowed({ top, drawn }, { type, card }) {
  if (type === "change") return A.afterJoker(cardName(card));
  if (type === "match") return numberOf(card) === numberOf(top) ? A.sameNumber(numberOf(top)) : A.sameAnimal;
  return type === "calculate" && drawn && A.usesDrawn;
}

export const masterStroke = ({ cards }) => cards?.length >= MASTER_STROKE_CARDS && A.masterStroke(cards.length);

function whyBetter({ state, legal }, { played, better, fault }) {
  const [laid, before] = [cardsOf(better), fault ? [] : cardsOf(played)];
  if (fault && !laid.length) return [legal.some((each) => cardsOf(each).length) ? A.noMistake : A.nothingToLay];
  if (laid.length === state.hand.length && !better.replay) return [A.goesOut];
  const kept = before.filter((card) => isJoker(card) && !laid.includes(card)).length;
  const isLonger = better.cards?.length > (fault ? 0 : played.cards?.length ?? 0);
  const shed = played.type === "draw" ? A.shedsNotDraws : before.length ? A.shedsMore : A.sheds;
  const gains = [
    // A replay gave the seat another turn, so its cards alone say little.
    laid.length > before.length && (fault || !played.replay) && shed(laid.length, before.length),
    better.replay && (fault || !played.replay) && A.playsAgain,
    isLonger && masterStroke(better),
    kept > laid.filter((card) => isJoker(card) && !before.includes(card)).length && A.keeps(kept),
  ];
  if (gains.some(Boolean) || !before.length) return gains;
  const left = before.filter((card) => !laid.includes(card) && !isJoker(card));
  return [left.length > 0 && A.leaves(listOf(left.map((card) => A.the(cardName(card))))), A.botPrefers];
}

/** Where the players referee: what was right to say of another's move. */
function verdictOn(view, better) {
  const { pending: { seat, action }, top } = view.state;
  if (better.type === "accept") return A.wasRight(nameOf(view, seat));
  const result = (action.ops && stepsOf(action).at(-1)?.result) ?? numberOf(top);
  return result === numberOf(top) ? A.wasWrong(nameOf(view, seat)) : N.givesInstead(minus(result), numberOf(top));
}

/** `marks` are the cards of the better move. */
export function advise(view, moment) {
  const { played, better, fault } = moment;
  if (view.state.pending) return { reasons: [verdictOn(view, better)], marks: [] };
  const endsOnJoker = !fault && played.replay && cardsOf(played).length === view.state.hand.length;
  return {
    objections: [fault && explain(fault), endsOnJoker && A.noOutOnJoker],
    reasons: [whyAllowed(view.state, better), ...whyBetter(view, moment)],
    marks: cardsOf(better).map((card) => `.held[data-card="${card}"]`),
  };
}
