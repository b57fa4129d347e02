import { texts } from "../../core/language.js";
import { RuleList } from "../../ui/page.js";
import { htm } from "../../ui/view.js";
import { EVENTS, TRICKS } from "./box.js";
import { effectOf, titleOf } from "./cards.js";
import { M } from "./words.js";

// The cards that the published rule sheet describes.
const PUBLISHED = ["peek_3_5", "raise_saffron", "lower_saffron", "move_token"];

const R = texts({
  goal: [
    "Five spices lie face down on slots 1 to 5, and a spice is worth its slot. Back the dear ones, and spoil your rivals’.",
    "Cinq épices sont cachées sur les cases 1 à 5, et chacune vaut sa case. Mise sur les plus chères, et gâche celles des autres.",
  ],
  round: ["Each of the 6 rounds", "Chacune des 6 manches"],
  roundList: [[
    "In turn, play tricks if you wish, then put one token face down on a spice. The last round has no tricks.",
    "The slot with the round’s number is shown to all.",
    "Three event cards are turned up. Argue, vote, and change your mind as you like. With no majority, a card is drawn instead.",
    "After round 6 there is no vote: everything is shown and scored.",
  ], [
    "À ton tour, joue des ruses si tu veux, puis pose un jeton face cachée sur une épice. Pas de ruse à la dernière manche.",
    "La case qui porte le numéro de la manche est montrée à tous.",
    "Trois événements sont retournés. Discute, vote, change d’avis à volonté. Sans majorité, une autre carte est tirée.",
    "Après la manche 6, pas de vote : on dévoile tout et on compte.",
  ]],
  scoring: ["Scoring", "Le décompte"],
  scoringList: [[
    "A spice’s value is its slot, plus its changes of price, less every negative token on it.",
    "On each spice you score its value times your positive tokens there. Slot 4 with a −1 on it, and your 3 and 2: 3\u00a0×\u00a05\u00a0=\u00a015.",
    "The highest total is Sayid Almazad, master of the auction.",
    "*A value may fall below zero. Ties share the win.",
  ], [
    "Une épice vaut sa case, plus ses changements de prix, moins tous les jetons négatifs posés dessus.",
    "Sur chaque épice, tu marques sa valeur fois tes jetons positifs. Case 4 avec un −1, et tes jetons 3 et 2 : 3\u00a0×\u00a05\u00a0=\u00a015.",
    "Le plus gros total devient Sayid Almazad, maître des enchères.",
    "*Une valeur peut devenir négative. Les ex æquo gagnent ensemble.",
  ]],
  details: ["Finer points", "Les détails"],
  detailList: [[
    "Whoever rejects a vote walks out, and has lost.",
    "*Their tokens stay on the table, and the negative ones still count.",
    "*A vote closes when all agree, when all have confirmed, or when its time runs out. A changed vote clears the confirmations.",
    "*The table remembers what you have seen. Everyone sees which trick you play, and where.",
    "*Cumin, cinnamon and the number of copies of each card are our choice.",
  ], [
    "Qui rejette un vote claque la porte, et a perdu.",
    "*Ses jetons restent sur la table, et les négatifs comptent toujours.",
    "*Un vote est clos quand tous sont d’accord, quand tous ont confirmé, ou à la fin du temps. Changer un vote efface les confirmations.",
    "*La table retient ce que tu as vu. Tout le monde voit quelle ruse tu joues, et où.",
    "*Le cumin, la cannelle et le nombre d’exemplaires de chaque carte sont de nous.",
  ]],
  events: ["Events (each spice has its +1 and its −1)", "Événements (chaque épice a son +1 et son −1)"],
});

const listed = (cards) =>
  cards.map((card) => `${PUBLISHED.includes(card) ? "" : "*"}${titleOf(card)}. ${effectOf(card)}`);

export const Rules = () =>
  htm`
    <p class="lesson">${R.goal}</p>
    <${RuleList} title=${R.round} rules=${R.roundList} />
    <${RuleList} title=${R.scoring} rules=${R.scoringList} />
    <${RuleList} title=${R.details} rules=${R.detailList} />
    <${RuleList} title=${M.tricks} rules=${listed(Object.keys(TRICKS))} />
    <${RuleList} title=${R.events}
      rules=${listed(["raise_saffron", "lower_saffron", ...Object.keys(EVENTS)])} />`;
