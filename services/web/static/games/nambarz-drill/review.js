// What a review says of a hand of the drill, where a calculation earns points rather than sheds cards.

import { count, texts } from "../../core/language.js";
import { advise as adviseInNambarz, masterStroke } from "../nambarz/learning/review.js";

export { Move, moveInWords } from "../nambarz/learning/review.js";

const A = texts({
  uses: [
    (cards) => `It uses ${cards} cards, and each card earns a point.`,
    (cards) => `Ce calcul utilise ${cards} cartes, et chaque carte rapporte un point.`,
  ],
  gains: [
    (points) => `That is ${count(points, "point")} more.`,
    (points) => `Ça fait ${count(points, "point")} de plus.`,
  ],
});

export function advise(view, moment) {
  const { better, fault, gain } = moment;
  const reasons = [
    masterStroke(better) || better.cards && A.uses(better.cards.length),
    // After a fault the player may have tried again, and won those points.
    !fault && gain > 0 && A.gains(gain),
  ];
  return { ...adviseInNambarz(view, moment), reasons };
}
