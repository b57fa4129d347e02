import { count, duration, texts } from "../../core/language.js";
import { Choice } from "../../ui/controls.js";
import { htm } from "../../ui/view.js";
import { JOKER_COPIES, SIGNS } from "./deck.js";

const O = texts({
  referee: ["Who spots mistakes?", "Qui repère les erreurs ?"],
  coach: ["A coach", "Un coach"],
  auto: ["A referee", "Un arbitre"],
  players: ["The players", "Les joueurs"],
  coachMeans: [
    "A mistake is explained, and you try again. No penalty.",
    "L’erreur est expliquée et on réessaie, sans pénalité.",
  ],
  autoMeans: ["Every mistake costs 3 cards.", "Chaque erreur coûte 3 cartes."],
  playersMeans: [
    "A mistake costs 3 cards, but only if someone challenges it in time.",
    "Une erreur coûte 3 cartes, mais seulement si quelqu’un la conteste à temps.",
  ],
  spottedBy: [(who) => `Mistakes spotted by ${who}`, (who) => `Erreurs repérées par ${who}`],
  challengeTime: ["Time to challenge", "Temps pour contester"],
  operations: ["Operations", "Opérations"],
  maxCards: ["Most cards in a calculation", "Cartes par calcul, au plus"],
  upTo: [(cards) => `Up to ${cards} cards`, (cards) => `Jusqu’à ${cards} cartes`],
  level: ["Level", "Niveau"],
  jokerCount: [(jokers) => `${jokers} jokers in the deck.`, (jokers) => `${jokers} jokers dans le paquet.`],
  beginner: ["Beginner", "Débutant"],
  confirmed: ["Confirmed", "Confirmé"],
  expert: ["Expert", "Expert"],
  rounds: ["Rounds", "Manches"],
  roundCount: [(rounds) => count(rounds, "round"), (rounds) => count(rounds, "manche")],
});

export const usualOptions = {
  referee: "auto",
  challenge_seconds: 10,
  operations: Object.keys(SIGNS),
  max_cards: 4,
  variant: "beginner",
  rounds: 1,
};

export function Options({ options, bind }) {
  const plain = (values) => values.map((value) => [value, value]);
  const variants = Object.entries(JOKER_COPIES)
    .map(([variant, copies]) => [variant, O[variant], O.jokerCount(4 * copies)]);
  return htm`
    <${Choice} legend=${O.referee} ...${bind("referee")}
      choices=${["coach", "auto", "players"].map((who) => [who, O[who], O[`${who}Means`]])} />
    ${options.referee === "players" && htm`
      <${Choice} legend=${O.challengeTime} ...${bind("challenge_seconds")}
        choices=${[5, 10, 20, 60].map((seconds) => [seconds, duration(seconds)])} />`}
    <${Choice} many legend=${O.operations} choices=${Object.entries(SIGNS)} ...${bind("operations")} />
    <${Choice} legend=${O.maxCards} choices=${plain([2, 3, 4, 5])} ...${bind("max_cards")} />
    <${Choice} legend=${O.level} ...${bind("variant")} choices=${variants} />
    <${Choice} legend=${O.rounds} choices=${plain([1, 3, 5])} ...${bind("rounds")} />`;
}

export const summary = (options) => [
  O.roundCount(options.rounds),
  options.operations.map((op) => SIGNS[op]).join("\u00a0"),
  O.upTo(options.max_cards),
  O.spottedBy(O[options.referee].toLowerCase()),
];
