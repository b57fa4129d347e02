import { texts } from "../../../core/language.js";
import { Example, RuleList } from "../../../ui/rules.js";
import { htm } from "../../../ui/view.js";
import { Card } from "../pieces/card.js";
import { Sum } from "../pieces/sum.js";

const R = texts({
  goal: [
    "Be the first to lay all your cards. Everyone starts with 7.",
    "Sois le premier à poser toutes tes cartes. Chacun en reçoit 7.",
  ],
  turn: ["On your turn, do one thing", "À ton tour, fais une seule chose"],
  match: [
    "Lay a card with the same number or the same animal as the top card.",
    "Pose une carte qui a le même nombre ou le même animal que celle du dessus.",
  ],
  calculate: [
    "Or make the top card’s number with several cards: all with dots, or all with animals. Work from left to right.",
    "Ou fabrique son nombre avec plusieurs cartes : toutes à points, ou toutes à animaux. Calcule de gauche à droite.",
  ],
  change: [
    "Or lay a joker, then a card that does not match: dots on dots, an animal on an animal, or anything with the star.",
    "Ou pose un joker, puis une carte différente : points sur points, animal sur animal, ou ce que tu veux avec l’étoile.",
  ],
  replay: [
    "Add this joker to a move, and you play again at once.",
    "Ajoute ce joker à ton coup, et tu rejoues aussitôt.",
  ],
  draw: [
    "Or draw a card. Play it if you can, alone or in a calculation, or pass.",
    "Ou pioche une carte. Joue-la si tu peux, seule ou dans un calcul, sinon passe.",
  ],
  mistakes: ["A mistake costs 3 cards", "Une erreur coûte 3 cartes"],
  mistakeList: [[
    "The calculation gives another number.",
    "It mixes dot cards and animal cards.",
    "One of its cards could have been laid alone. That card is laid.",
    "Fewer of the same cards give the number. Those are laid.",
    "A joker is used on the wrong cards.",
    "*A mistake ends your turn. With a coach it costs nothing, and you have three tries.",
    "*When the players referee, a mistake that nobody challenges stands. A wrong challenge costs 1 card.",
  ], [
    "Le calcul donne un autre nombre.",
    "Il mélange des cartes à points et des cartes à animaux.",
    "Une de ses cartes pouvait être posée seule. Elle est posée.",
    "Une partie des mêmes cartes suffisait. Celles-là sont posées.",
    "Un joker est utilisé sur les mauvaises cartes.",
    "*Une erreur termine ton tour. Avec un coach, elle ne coûte rien et tu as trois essais.",
    "*Quand les joueurs arbitrent, une erreur non contestée est acceptée. Contester à tort coûte 1 carte.",
  ]],
  points: ["Points", "Les points"],
  pointList: [[
    "A calculation with 4 cards is a master stroke: 7 points.",
    "*With 5 cards, where the table allows it: 14 points.",
    "*The first one out gets 30 points. From 6 players the second gets 20, and from 9 the third gets 10.",
    "In a single round, the first one out wins. Over several, the highest total wins.",
  ], [
    "Un calcul à 4 cartes est un coup de maître : 7 points.",
    "*À 5 cartes, si la table le permet : 14 points.",
    "*Le premier à finir gagne 30 points. Dès 6 joueurs le deuxième en gagne 20, et dès 9 le troisième 10.",
    "En une manche, le premier à finir gagne. En plusieurs, c’est le plus gros total.",
  ]],
  details: ["Finer points", "Les détails"],
  detailList: [[
    "The last card of a calculation becomes the top card.",
    "*A step of a calculation may be negative, or a fraction.",
    "*You may draw even when you could play, and you may always pass after drawing.",
    "*After a draw or a replay joker, no change joker may be laid.",
    "*Nobody goes out with a replay joker: you must draw.",
    "*If nobody can play or draw, the round ends, and the fewest cards come first. Ties share the win.",
    "*The first player is drawn by lot. Most pairings of animals and numbers are ours.",
  ], [
    "La dernière carte d’un calcul devient la carte du dessus.",
    "*Une étape du calcul peut être négative, ou être une fraction.",
    "*Tu peux piocher même si tu peux jouer, et toujours passer après avoir pioché.",
    "*Après une pioche ou un joker Rejoue, pas de joker de changement.",
    "*On ne finit pas sur un joker Rejoue : il faut piocher.",
    "*Si personne ne peut jouer ni piocher, la manche s’arrête : le moins de cartes l’emporte. Les ex æquo gagnent ensemble.",
    "*Le premier joueur est tiré au sort. La plupart des paires d’animaux et de nombres sont de nous.",
  ]],
});

const Row = ({ cards }) =>
  htm`<div class="felt nambarz"><div class="sum">${cards.map((card) => htm`<${Card} card=${card} />`)}</div></div>`;

export const SumPicture = () =>
  htm`
    <div class="felt nambarz">
      <${Sum} cards=${["10-symbol", "4-symbol", "2-symbol"]} ops=${["-", "/"]} top="3-bee" isSettled />
    </div>`;

export const Rules = () =>
  htm`
    <p class="lead">${R.goal}</p>
    <h3>${R.turn}</h3>
    <${Example} text=${R.match}><${Row} cards=${["3-symbol", "3-bee", "8-bee"]} /><//>
    <${Example} text=${R.calculate}><${SumPicture} /><//>
    <${Example} text=${R.change}><${Row} cards=${["change-number", "change-picture", "change-any"]} /><//>
    <p>${R.draw}</p>
    <${Example} text=${R.replay}><${Row} cards=${["replay"]} /><//>
    <${RuleList} title=${R.mistakes} rules=${R.mistakeList} />
    <${RuleList} title=${R.points} rules=${R.pointList} />
    <${RuleList} title=${R.details} rules=${R.detailList} />`;
