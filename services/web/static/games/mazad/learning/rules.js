import { texts } from "../../../core/language.js";
import { House } from "../../../ui/page.js";
import { Example, RuleList } from "../../../ui/rules.js";
import { htm } from "../../../ui/view.js";
import { TrickFace } from "../board/purse.js";
import { EventFace } from "../board/vote.js";
import { EVENTS, TRICKS } from "../pieces/constants.js";
import { BoardPicture, ScorePicture, StallPicture, Tokens, Tricks, VotePicture } from "./pictures.js";

// The cards that the published rule sheet describes.
const PUBLISHED = ["peek_3_5", "raise_saffron", "lower_saffron", "move_token"];

const R = texts({
  names: [["You", "Ali", "Mia"], ["Toi", "Ali", "Mia"]],
  goal: [
    "Bet on the dearest spices, and make your rivals’ spices cheap. After 6 rounds, the highest score wins.",
    "Mise sur les épices les plus chères, et fais baisser celles des autres. Après 6 manches, qui a le plus de points gagne.",
  ],
  board: [
    "Five spices are hidden, one on each slot. The spice on slot 1 is worth 1, and the one on slot 5 is worth 5.",
    "Cinq épices sont cachées, une par case. Celle de la case 1 vaut 1, celle de la case 5 vaut 5.",
  ],
  youHold: ["What you hold, in secret", "Ce que tu as, en secret"],
  tokens: [
    "These 9 tokens, like everyone, for the whole game. A gold one scores for you. A dark one is negative: it lowers a spice’s value for all.",
    "Ces 9 jetons, comme tout le monde, pour toute la partie. Un jeton doré te rapporte des points. Un jeton sombre est négatif : il baisse la valeur d’une épice, pour tous.",
  ],
  tricks: [
    "And 3 trick cards, dealt at random. Each is used only once, and you get no new ones.",
    "Et 3 cartes de ruse, tirées au hasard. Chacune ne sert qu’une fois, et tu n’en reçois pas d’autres.",
  ],
  round: ["A round", "Une manche"],
  bet: [
    "1. On your turn, play tricks if you wish. Then bet one token on a spice, face down.",
    "1. À ton tour, joue des ruses si tu veux. Puis mise un jeton sur une épice, face cachée.",
  ],
  stall: [
    "After a few turns, you (Y) see your own tokens, but not Ali’s (A) or Mia’s (M). The value is not certain, so the table gives the worst case and the best.",
    "Après quelques tours, toi (T), tu vois tes jetons, mais pas ceux d’Ali (A) ni de Mia (M). La valeur n’est pas sûre : la table donne donc le pire et le meilleur des cas.",
  ],
  reveal: [
    "2. When all have bet, one slot is shown: slot 1 in round 1, slot 2 in round 2, and so on.",
    "2. Quand tous ont misé, une case est montrée : la case 1 à la manche 1, la case 2 à la manche 2, et ainsi de suite.",
  ],
  vote: [
    "3. Everyone votes for one of three events. Argue, and change your mind if you like. The majority decides. With no majority, another card is drawn.",
    "3. Chacun vote pour un événement parmi trois. Discute, et change d’avis si tu veux. La majorité l’emporte. Sans majorité, une autre carte est tirée.",
  ],
  lastRound: [
    "In round 6 you only bet: no trick, and no vote. Then everything is turned over.",
    "À la manche 6, on ne fait que miser : ni ruse, ni vote. Puis on retourne tout.",
  ],
  scoring: ["Counting the points", "Compter les points"],
  value: [
    "Cumin was on slot 5. A vote added 1 to its price, and Mia’s token takes 2 away. So its value is 4.",
    "Le cumin était sur la case 5. Un vote a ajouté 1 à son prix, et le jeton de Mia enlève 2. Sa valeur est donc 4.",
  ],
  points: [
    "Your gold tokens on it make your stake: 2\u00a0+\u00a01\u00a0=\u00a03. You score stake × value, so 12 points. Ali scores 16, and Mia none.",
    "Tes jetons dorés sur le cumin font ta mise : 2\u00a0+\u00a01\u00a0=\u00a03. Tu marques mise × valeur, soit 12 points. Ali en marque 16, et Mia aucun.",
  ],
  winner: [
    "Add up the five spices. The highest total is Sayid Almazad, master of the auction. Ties share the win.",
    "Additionne les cinq épices. Le plus gros total devient Sayid Almazad, maître des enchères. Les ex æquo gagnent ensemble.",
  ],
  details: ["Finer points", "Les détails"],
  detailList: [[
    "The player with the purse starts the round. The purse then goes to the next player.",
    "*The table remembers what you have seen. Tap “Points in all” to see how your points are worked out.",
    "*A value may fall below zero. A stake on it then loses points.",
    "*Everyone sees which trick you play, and where.",
    "*A vote closes when all agree, when all have confirmed, or when its time runs out. A changed vote clears the confirmations.",
    "Whoever rejects a vote walks out, and has lost.",
    "*Their tokens stay on the table, and the negative ones still count.",
    "*Cumin, cinnamon, the cards marked below and the number of copies of each card are our choice.",
  ], [
    "Qui a la bourse commence la manche. La bourse passe ensuite au joueur suivant.",
    "*La table retient ce que tu as vu. Touche « Points en tout » pour voir le calcul de tes points.",
    "*Une valeur peut devenir négative. Une mise fait alors perdre des points.",
    "*Tout le monde voit quelle ruse tu joues, et où.",
    "*Un vote est clos quand tous sont d’accord, quand tous ont confirmé, ou à la fin du temps. Changer un vote efface les confirmations.",
    "Qui rejette un vote claque la porte, et a perdu.",
    "*Ses jetons restent sur la table, et les négatifs comptent toujours.",
    "*Le cumin, la cannelle, les cartes marquées ci-dessous et le nombre d’exemplaires de chaque carte sont de nous.",
  ]],
  allTricks: ["All the tricks", "Toutes les ruses"],
  allEvents: ["All the events", "Tous les événements"],
  priceEvents: ["Each spice has its +1 and its −1.", "Chaque épice a son +1 et son −1."],
});

const Deck = ({ title, cards, look, Face, children }) =>
  htm`
    <details>
      <summary>${title}</summary>
      ${children}
      <div class="card-list">
        ${cards.map((card) => htm`
          <div class=${look}><${Face} card=${card} />${!PUBLISHED.includes(card) && htm`<${House} />`}</div>`)}
      </div>
    </details>`;

export function Rules() {
  const { names } = R;
  return htm`
    <p class="lead">${R.goal}</p>
    <${Example} text=${R.board}><${BoardPicture} names=${names} slotsSeen=${0} /><//>
    <h3>${R.youHold}</h3>
    <${Example} text=${R.tokens}><${Tokens} /><//>
    <${Example} text=${R.tricks}><${Tricks} cards=${["peek_3_5", "spy_tokens", "move_own"]} /><//>
    <h3>${R.round}</h3>
    <p>${R.bet}</p>
    <${Example} text=${R.stall}><${StallPicture} names=${names} slotsSeen=${1} /><//>
    <${Example} text=${R.reveal}><${BoardPicture} names=${names} slotsSeen=${2} /><//>
    <${Example} text=${R.vote}><${VotePicture} names=${names} /><//>
    <p>${R.lastRound}</p>
    <h3>${R.scoring}</h3>
    <${Example} text=${R.value}><${StallPicture} names=${names} slotsSeen=${5} /><//>
    <${Example} text=${R.points}><${ScorePicture} names=${names} /><//>
    <p>${R.winner}</p>
    <${RuleList} title=${R.details} rules=${R.detailList} />
    <${Deck} title=${R.allTricks} cards=${Object.keys(TRICKS)} look="trick" Face=${TrickFace} />
    <${Deck} title=${R.allEvents} cards=${["raise_saffron", "lower_saffron", ...Object.keys(EVENTS)]}
      look="offer" Face=${EventFace}><p>${R.priceEvents}</p><//>`;
}
