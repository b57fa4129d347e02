// The title and the effect of each spice, trick and event card.

import { texts } from "../../../core/language.js";
import { M, THE } from "../words.js";

const TITLES = texts({/* The server puts here the title of each card of mazad. */});
const EFFECTS = texts({/* The server puts here the text of each card of mazad. */});

export const titleOf = (card) => TITLES[card].replace(/ (?=[+−])/, "\u00a0");
export const effectOf = (card) => EFFECTS[card];

/** What an event card did, once its lot is drawn. */
export const outcomeOf = ({ event, spice }) => event === "closed_stall" ? M.shut(THE[spice]) : effectOf(event);
