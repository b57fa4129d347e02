import { count, texts } from "../../core/language.js";

const lengths = (most, or, to) => most === 2 ? 2 : `2 ${most === 3 ? or : to} ${most}`;

export const D = texts({
  handOf: [(number, hands) => `Hand ${number}/${hands}`, (number, hands) => `Main ${number}/${hands}`],
  make: [
    (target, most) => `Make ${target} with ${lengths(most, "or", "to")} of your cards.`,
    (target, most) => `Fais ${target} avec ${lengths(most, "ou", "à")} de tes cartes.`,
  ],
  longer: ["More cards, more points!", "Plus de cartes, plus de points !"],
  keys: [
    "Keys: numbers (again for another card), + − * /, Enter plays, Backspace undoes, P passes.",
    "Clavier : nombres (encore pour une autre carte), + − * /, Entrée joue, Retour annule, P passe.",
  ],
  next: ["Next hand", "Main suivante"],

  perfect: ["Well done, nothing beats that!", "Bravo, on ne peut pas faire mieux !"],
  right: ["That’s right!", "C’est juste !"],
  passed: ["Passed", "Main passée"],
  outOfTime: ["Time ran out", "Temps écoulé"],
  outOfTries: ["No tries left", "Plus d’essai"],
  best: [
    (points) => `A best calculation: ${points}\u00a0points`,
    (points) => `Un des meilleurs calculs : ${points}\u00a0points`,
  ],
  theBest: ["Best:", "Le mieux :"],
  hinted: ["with a hint", "avec un indice"],

  finished: ["The drill is done!", "Entraînement terminé !"],
  everyHand: ["Hand by hand", "Main par main"],
  outOf: [
    (points, most) => `${count(points, "point")} out of ${most}`,
    (points, most) => `${count(points, "point")} sur\u00a0${most}`,
  ],
  solved: [
    (solved, hands) => `${solved} of ${count(hands, "hand")} solved.`,
    (solved, hands) => `${count(solved, "main réussie", "mains réussies")} sur\u00a0${hands}.`,
  ],
});
