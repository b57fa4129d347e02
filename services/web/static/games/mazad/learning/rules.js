import { texts } from "../../../core/language.js";
import { House } from "../../../ui/page.js";
import { RulesText } from "../../../ui/rules.js";
import { htm } from "../../../ui/view.js";
import { TrickFace } from "../board/purse.js";
import { EventFace } from "../board/vote.js";
import { EVENTS, TRICKS } from "../pieces/constants.js";
import { BoardPicture, ScorePicture, StallPicture, Tokens, Tricks, VotePicture } from "./pictures.js";

// The cards that the published rule sheet describes.
const PUBLISHED = ["peek_3_5", "raise_saffron", "lower_saffron", "move_token"];

const R = texts({
  names: [["You", "Ali", "Mia"], ["Toi", "Ali", "Mia"]],
  stall: [
    "After a few turns, you (Y) see your own tokens, but not Ali’s (A) or Mia’s (M). The value is not certain, so the table gives the worst case and the best.",
    "Après quelques tours, toi (T), tu vois tes jetons, mais pas ceux d’Ali (A) ni de Mia (M). La valeur n’est pas sûre : la table donne donc le pire et le meilleur des cas.",
  ],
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
  const pictures = [
    htm`<${BoardPicture} names=${names} slotsSeen=${0} />`,
    htm`<div class="stack"><${Tokens} /><${Tricks} cards=${["peek_3_5", "spy_tokens", "move_own"]} /></div>`,
    htm`<div class="stack"><${StallPicture} names=${names} slotsSeen=${1} /><p class="aside">${R.stall}</p></div>`,
    htm`<${BoardPicture} names=${names} slotsSeen=${2} />`,
    htm`<${VotePicture} names=${names} />`,
    htm`<div class="stack"><${StallPicture} names=${names} slotsSeen=${5} /><${ScorePicture} names=${names} /></div>`,
  ];
  return htm`
    <${RulesText} game="mazad" pictures=${pictures} />
    <${Deck} title=${R.allTricks} cards=${Object.keys(TRICKS)} look="trick" Face=${TrickFace} />
    <${Deck} title=${R.allEvents} cards=${["raise_saffron", "lower_saffron", ...Object.keys(EVENTS)]}
      look="offer" Face=${EventFace}><p>${R.priceEvents}</p><//>`;
}
