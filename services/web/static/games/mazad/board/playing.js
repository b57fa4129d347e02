// What a table needs of the game, once it is opened.

export { Board, SeatFacts } from "./board.js";
export { headline, isNotable, isQuiet } from "../story.js";

/** The events that put a new question. */
export const asking = ["bets_due", "vote_opened", "answer_due"];

export const isOut = ({ state }, seat) => state.eliminated.includes(seat);
