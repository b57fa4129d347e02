import { htm } from "../../ui/view.js";
import { Board, SeatFacts } from "./board.js";
import { Cards } from "./card.js";
import { isDealtBy } from "./deck.js";
import { fitOptions, Options, QuickOptions, summary, usualOptions } from "./options.js";
import { Report } from "./report.js";
import { Rules } from "./rules.js";
import { describe, headline } from "./story.js";
import { N, refusals } from "./words.js";

export const nambarz = {
  name: "nambarz",
  title: "Nambarz",
  seats: [2, 12],
  usualSeats: 2,
  botDelayMs: 1200,
  Cover: () => htm`<${Cards} cards=${["7-fox", "4-symbol", "3-bee", "change-any", "10-whale"]} />`,
  words: N,
  refusals,
  usualOptions,
  fitOptions,
  Options,
  QuickOptions,
  summary,
  Rules,
  Board,
  SeatFacts,
  headline,
  describe,
  isDealtBy,
  Report,
};
