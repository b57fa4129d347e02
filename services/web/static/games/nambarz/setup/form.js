// The fields that set a table's options.

import { count, duration, texts } from "../../../core/language.js";
import { isSlow } from "../../../core/tables.js";
import { Choice, Stepper } from "../../../ui/controls.js";
import { htm } from "../../../ui/view.js";
import { JOKER_COPIES, SIGNS } from "../pieces/deck.js";
import { O, refereesFor, variantsFor } from "./options.js";

const F = texts({
  referee: ["Who spots mistakes?", "Qui repère les erreurs ?"],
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
  challengeTime: ["Time to challenge", "Temps pour contester"],
  operations: ["Operations", "Opérations"],
  maxCards: ["Most cards in a calculation", "Cartes par calcul, au plus"],
  level: ["Level", "Niveau"],
  jokerCount: [(jokers) => `${jokers} jokers in the deck.`, (jokers) => `${jokers} jokers dans le paquet.`],
  beginner: ["Beginner", "Débutant"],
  confirmed: ["Confirmed", "Confirmé"],
  expert: ["Expert", "Expert"],
  rounds: ["Rounds", "Manches"],
  places: ["Places that score", "Places qui marquent"],
  placesMean: [
    (places) => `A round ends once ${count(places, "player has", "players have")} no cards left.`,
    (places) => `La manche finit avec ${count(places, "joueur")} sans cartes.`,
  ],
  pointsFor: [(place) => `Points, place ${place}`, (place) => `Points, place ${place}`],
});

function PlacePoints({ seats, value: points, onChange }) {
  const next = Math.max(points.at(-1) - 10, Math.floor(points.at(-1) / 2));
  const resize = (places) => onChange([...points, next].slice(0, places));
  // An empty field stays empty, and so keeps the form from being sent.
  const change = (place) => ({ target }) =>
    onChange(points.map((old, each) => each === place ? target.value && Number(target.value) : old));
  return htm`
    <div class="stack">
      ${seats > 2 && htm`
        <${Stepper} label=${F.places} value=${points.length} min=${1} max=${seats - 1} onChange=${resize} />`}
      <div class="numbers">
        ${points.map((value, place) => htm`
          <label class="field">
            <span>${F.pointsFor(place + 1)}</span>
            <input type="number" min="0" max="1000" required value=${value} onInput=${change(place)} />
          </label>`)}
      </div>
      <p class="aside">${F.placesMean(points.length)}</p>
    </div>`;
}

const plain = (values) => values.map((value) => [value, value]);

export const CalculationOptions = ({ bind }) =>
  htm`
    <${Choice} many legend=${F.operations} choices=${Object.entries(SIGNS)} ...${bind("operations")} />
    <${Choice} legend=${F.maxCards} choices=${plain([2, 3, 4, 5])} ...${bind("max_cards")} />`;

export function Options({ options, seats, clock, bind }) {
  const variants = variantsFor(seats)
    .map((variant) => [variant, F[variant], F.jokerCount(4 * JOKER_COPIES[variant])]);
  return htm`
    <${Choice} legend=${F.referee} ...${bind("referee")}
      choices=${refereesFor(clock).map((who) => [who, O[who], F[`${who}Means`]])} />
    ${isSlow(clock) && htm`<p class="aside">${F.notWhenSlow}</p>`}
    ${options.referee === "players" && htm`
      <${Choice} legend=${F.challengeTime} ...${bind("challenge_seconds")}
        choices=${[5, 10, 20, 60].map((seconds) => [seconds, duration(seconds)])} />`}
    <${CalculationOptions} bind=${bind} />
    <${Choice} legend=${F.level} ...${bind("variant")} choices=${variants} />
    ${!variantsFor(seats).includes("expert") && htm`<p class="aside">${F.tooFewCards}</p>`}
    <${Choice} legend=${F.rounds} choices=${plain([1, 3, 5])} ...${bind("rounds")} />
    <${PlacePoints} seats=${seats} ...${bind("place_points")} />`;
}
