// The pictures of the rules page: the table's own components, on an example game.

import { minus } from "../../../core/language.js";
import { htm } from "../../../ui/view.js";
import { Slots, Stall } from "../board/market.js";
import { tokenLook, TrickFace } from "../board/purse.js";
import { Ballots, EventFace } from "../board/vote.js";
import { SPICES, TOKENS } from "../pieces/constants.js";
import { Working } from "../scoring/working.js";

const BOARD = ["cinnamon", "saffron", "turmeric", "cardamom", "cumin"];
const SPICE = "cumin";
const BETS = [[0, 2], [0, 1], [1, 4], [2, -2]];
const NO_CHOICE = { offers: () => false };

/** The game through the eyes of seat 0, who has seen the first slots. At the end it has seen the tokens too. */
function exampleView(names, slotsSeen) {
  const isOver = slotsSeen === BOARD.length;
  const state = {
    board: BOARD.map((spice, index) => index < slotsSeen ? spice : null),
    modifiers: Object.fromEntries(SPICES.map((spice) => [spice, Number(isOver && spice === SPICE)])),
    bets: BETS.map(([seat, value], id) => ({ id, seat, spice: SPICE, value: isOver || !seat ? value : null })),
    trick_counts: names.map(() => 0),
    eliminated: [],
    vote: { ballots: [0, 1, 0], confirmed: [] },
  };
  return { you: 0, seats: names.map((name) => ({ name, player: "human" })), state };
}

export const Tokens = () =>
  htm`<div class="tokens">${TOKENS.map((token) => htm`<span class=${tokenLook(token)}>${minus(token)}</span> `)}</div>`;

export const Tricks = ({ cards }) =>
  htm`<div class="tricks">${cards.map((card) => htm`<span class="trick"><${TrickFace} card=${card} /></span>`)}</div>`;

export const BoardPicture = ({ names, slotsSeen }) =>
  htm`<div class="felt mazad"><${Slots} state=${exampleView(names, slotsSeen).state} choice=${NO_CHOICE} /></div>`;

export const StallPicture = ({ names, slotsSeen }) =>
  htm`
    <div class="felt mazad">
      <${Stall} view=${exampleView(names, slotsSeen)} spice=${SPICE} choice=${NO_CHOICE} isMine />
    </div>`;

export const VotePicture = ({ names }) =>
  htm`
    <div class="card-list">
      ${[`raise_${SPICE}`, "lower_saffron", "move_token"].map((card, index) => htm`
        <div class="offer">
          <${EventFace} card=${card} /><${Ballots} view=${exampleView(names, 1)} index=${index} />
        </div>`)}
    </div>`;

export const ScorePicture = ({ names }) =>
  htm`<${Working} view=${exampleView(names, BOARD.length)} spice=${SPICE} />`;
