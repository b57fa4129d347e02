import { htm, range } from "../../../ui/view.js";
import { cardName, N } from "../words.js";
import { ANIMALS } from "./animals.js";
import { faceOf, isJoker, isSymbol, numberOf } from "./deck.js";

/** Two rows of five, as children learn to count. */
const tenFrame = (number) =>
  range(10).map((index) =>
    htm`
      <circle class=${index < number ? "pip" : "pip off"} cx=${11 + index % 5 * 9.5} cy=${index < 5 ? 61 : 71}
      r=${index < number ? 3.7 : 1.2} />`
  );

const TURNING = "M12 26a19 19 0 0 1 33-9M46 9v9h-9M48 34a19 19 0 0 1-33 9M14 51v-9h9";
const PAW = "M30 29c4 0 9 6 7 9s-5 0-7 0-5 3-7 0 3-9 7-9zM20 27a2.6 3 0 1 0 .1 0zM26 21a2.6 3.2 0 1 0 .1 0z" +
  "M34 21a2.6 3.2 0 1 0 .1 0zM40 27a2.6 3 0 1 0 .1 0z";
const STAR = "M30 19l3.2 7 7.6.9-5.6 5.2 1.5 7.5-6.7-3.8-6.7 3.8 1.5-7.5-5.6-5.2 7.6-.9z";

const EMBLEMS = {
  "change-number": () => htm`<text class="emblem" x="30" y="35.5" font-size="15">123</text>`,
  "change-picture": () => htm`<path class="emblem" d=${PAW} />`,
  "change-any": () => htm`<path class="emblem" d=${STAR} />`,
  "replay": () => htm`<path class="emblem" d="M25 21l15 9-15 9z" />`,
};

function jokerFace(card) {
  return htm`
    <path class="arrows" d=${card === "replay" ? "M48 34a18.5 18.5 0 1 1-3-15M47 10v10H37" : TURNING} />
    ${EMBLEMS[card]()}
    ${N[`${card} label`].map((word, line, all) => htm`
      <text x="30" y=${72 + line * 10 - all.length * 3} font-size="9.5">${word}</text>`)}`;
}

function face(card) {
  if (isJoker(card)) return [card === "replay" ? "again" : "joker", jokerFace(card)];
  const number = numberOf(card);
  if (isSymbol(card)) {
    return [
      "symbol",
      htm`<text x="30" y="46" font-size="40" letter-spacing="-1">${number}</text>${tenFrame(number)}`,
    ];
  }
  return [
    "picture",
    htm`
    <text x="30" y="30" font-size="30">${number}</text>
    <g transform="translate(8 35) scale(.917)">${ANIMALS[faceOf(card)]()}</g>`,
  ];
}

export function Card({ card }) {
  const [kind, drawing] = face(card);
  return htm`
    <svg class="card ${kind}" viewBox="0 0 60 84" role="img" aria-label=${cardName(card)}>
      <rect class="paper" x=".5" y=".5" width="59" height="83" rx="6" />${drawing}
    </svg>`;
}

export const CardBack = () =>
  htm`
    <svg class="card back" viewBox="0 0 60 84" aria-hidden="true">
      <rect class="paper" x=".5" y=".5" width="59" height="83" rx="6" />
      <rect class="lines" x="5" y="5" width="50" height="74" rx="3" />
      <path class="lines bold"
        d="M15 31h12M21 25v12M33 31h12M16.5 48.5l9 9M25.5 48.5l-9 9M33 53h12M39 48v.1M39 58v.1" />
    </svg>`;

export const Cards = ({ cards }) => cards.map((card) => htm`<${Card} card=${card} />`);
