import { texts } from "../../core/language.js";
import { House } from "../../ui/page.js";
import { Example, RuleList } from "../../ui/rules.js";
import { htm } from "../../ui/view.js";
import { SumPicture } from "../nambarz/learning/rules.js";

const R = texts({
  goal: [
    "You play alone, one hand after another. The drill is our own design: it is not in the Nambarz box.",
    "Tu joues en solo, une main après l’autre. Ce jeu est de nous : il n’est pas dans la boîte de Nambarz.",
  ],
  calculate: [
    "Make the top card’s number with your cards: all with dots, or all with animals. Work from left to right. There is always a way.",
    "Fabrique le nombre de la carte du dessus avec tes cartes : toutes à points, ou toutes à animaux. Calcule de gauche à droite. C’est toujours possible.",
  ],
  points: ["Points", "Les points"],
  pointList: [[
    "Each card of your calculation earns 1 point.",
    "With 4 cards it is a master stroke: 7 points more. With 5 cards, 14 more.",
    "If you find nothing, pass. After each hand you are shown a best calculation.",
  ], [
    "Chaque carte de ton calcul rapporte 1 point.",
    "Avec 4 cartes, c’est un coup de maître : 7 points de plus. Avec 5 cartes, 14 de plus.",
    "Si tu ne trouves pas, passe. Après chaque main, on te montre un des meilleurs calculs.",
  ]],
  mistakes: ["You have three tries. It is a mistake if…", "Tu as trois essais. C’est une erreur si…"],
  mistakeList: [[
    "the calculation gives another number;",
    "it mixes dot cards and animal cards;",
    "some of its cards are enough to make the number.",
  ], [
    "le calcul donne un autre nombre ;",
    "il mélange des cartes à points et des cartes à animaux ;",
    "une partie de ses cartes suffit pour faire le nombre.",
  ]],
});

export const Rules = () =>
  htm`
    <p class="lead">${R.goal} <${House} /></p>
    <${Example} text=${R.calculate}><${SumPicture} /><//>
    <${RuleList} title=${R.points} rules=${R.pointList} />
    <${RuleList} title=${R.mistakes} rules=${R.mistakeList} />`;
