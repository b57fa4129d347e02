import { count, duration, texts } from "../../core/language.js";
import { isSlow } from "../../core/tables.js";
import { Choice, Stepper, Switch } from "../../ui/controls.js";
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
  notWhenSlow: [
    "With so slow a clock, the players cannot spot mistakes: a challenge lasts only seconds.",
    "Avec un chrono si lent, les joueurs n’arbitrent pas : on n’a que quelques secondes pour contester.",
  ],
  tooFewCards: [
    "Expert has too few cards for this many players.",
    "Expert a trop peu de cartes pour autant de joueurs.",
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
  withCoach: ["With a coach: no penalties", "Avec un coach : sans pénalité"],
  places: ["Places that score", "Places qui marquent"],
  placesMean: [
    (places) => `A round ends once ${count(places, "player has", "players have")} no cards left.`,
    (places) => `La manche finit avec ${count(places, "joueur")} sans cartes.`,
  ],
  pointsFor: [(place) => `Points, place ${place}`, (place) => `Points, place ${place}`],
  worth: [(points) => `${points} points for going out`, (points) => `${points} points pour qui finit`],
});

export const usualOptions = {
  referee: "auto",
  challenge_seconds: 10,
  operations: Object.keys(SIGNS),
  max_cards: 4,
  variant: "beginner",
  rounds: 1,
};

const NUMBER_CARDS = 80;
const HAND_SIZE = 7;

const variantsFor = (seats) =>
  Object.keys(JOKER_COPIES).filter((variant) => NUMBER_CARDS + 4 * JOKER_COPIES[variant] > seats * HAND_SIZE);
const refereesFor = (clock) => ["coach", "auto", ...isSlow(clock) ? [] : ["players"]];

/** The nearest options that these seats and this clock allow. */
export function fitOptions(options, seats, clock) {
  const usual = [30, 20, 10].slice(0, seats <= 5 ? 1 : seats <= 8 ? 2 : 3);
  const offered = (choices, wanted) => choices.includes(wanted) ? wanted : choices.at(-1);
  return {
    ...options,
    variant: offered(variantsFor(seats), options.variant),
    referee: offered(refereesFor(clock), options.referee),
    place_points: (options.place_points ?? usual).slice(0, seats - 1),
  };
}

function PlacePoints({ seats, value: points, onChange }) {
  const next = Math.max(points.at(-1) - 10, Math.floor(points.at(-1) / 2));
  const resize = (places) => onChange([...points, next].slice(0, places));
  // An empty field stays empty, and so keeps the form from being sent.
  const change = (place) => ({ target }) =>
    onChange(points.map((old, each) => each === place ? target.value && Number(target.value) : old));
  return htm`
    <div class="stack">
      ${seats > 2 && htm`
        <${Stepper} label=${O.places} value=${points.length} min=${1} max=${seats - 1} onChange=${resize} />`}
      <div class="numbers">
        ${points.map((value, place) => htm`
          <label class="field">
            <span>${O.pointsFor(place + 1)}</span>
            <input type="number" min="0" max="1000" required value=${value} onInput=${change(place)} />
          </label>`)}
      </div>
      <p class="aside">${O.placesMean(points.length)}</p>
    </div>`;
}

export const QuickOptions = ({ options, onChange }) =>
  htm`<${Switch} label=${O.withCoach} value=${options.referee === "coach"}
    onChange=${(isOn) => onChange(isOn ? { referee: "coach" } : {})} />`;

const plain = (values) => values.map((value) => [value, value]);

export const CalculationOptions = ({ bind }) =>
  htm`
    <${Choice} many legend=${O.operations} choices=${Object.entries(SIGNS)} ...${bind("operations")} />
    <${Choice} legend=${O.maxCards} choices=${plain([2, 3, 4, 5])} ...${bind("max_cards")} />`;

export function Options({ options, seats, clock, bind }) {
  const variants = variantsFor(seats)
    .map((variant) => [variant, O[variant], O.jokerCount(4 * JOKER_COPIES[variant])]);
  return htm`
    <${Choice} legend=${O.referee} ...${bind("referee")}
      choices=${refereesFor(clock).map((who) => [who, O[who], O[`${who}Means`]])} />
    ${isSlow(clock) && htm`<p class="aside">${O.notWhenSlow}</p>`}
    ${options.referee === "players" && htm`
      <${Choice} legend=${O.challengeTime} ...${bind("challenge_seconds")}
        choices=${[5, 10, 20, 60].map((seconds) => [seconds, duration(seconds)])} />`}
    <${CalculationOptions} bind=${bind} />
    <${Choice} legend=${O.level} ...${bind("variant")} choices=${variants} />
    ${!variantsFor(seats).includes("expert") && htm`<p class="aside">${O.tooFewCards}</p>`}
    <${Choice} legend=${O.rounds} choices=${plain([1, 3, 5])} ...${bind("rounds")} />
    <${PlacePoints} seats=${seats} ...${bind("place_points")} />`;
}

export const summary = (options) => [
  O.roundCount(options.rounds),
  options.operations.map((op) => SIGNS[op]).join("\u00a0"),
  O.upTo(options.max_cards),
  O.worth(options.place_points.join(", ")),
  O.spottedBy(O[options.referee].toLowerCase()),
];
