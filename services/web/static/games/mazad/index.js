import { duration } from "../../core/language.js";
import { Choice } from "../../ui/controls.js";
import { htm } from "../../ui/view.js";
import { SpiceArt } from "./art.js";
import { Board, SeatFacts } from "./board.js";
import { isDealtBy, SPICES } from "./box.js";
import { Rules } from "./rules.js";
import { Scores } from "./sheet.js";
import { describe, headline } from "./story.js";
import { M, refusals } from "./words.js";

function Options({ bind }) {
  const majorities = ["plurality", "absolute"].map((kind) => [kind, M[kind], M[`${kind}Means`]]);
  // An option that is left undefined is not sent, and the server works it out.
  const times = [[undefined, M.threeTurns, M.threeTurnsMeans], [60, duration(60)], [300, duration(300)], [
    null,
    M.noLimit,
  ]];
  return htm`
    <${Choice} legend=${M.majority} choices=${majorities} ...${bind("majority")} />
    <${Choice} legend=${M.voteTime} choices=${times} ...${bind("vote_seconds")} />`;
}

const summary = ({ majority, vote_seconds: seconds }) =>
  [seconds && M.perVote(duration(seconds)), M[`${majority}Means`]].filter(Boolean);

export const mazad = {
  name: "mazad",
  title: "Mazad",
  seats: [3, 5],
  usualSeats: 4,
  botDelayMs: 1000,
  Cover: () => SPICES.map((spice) => htm`<span class="stall ${spice}"><${SpiceArt} spice=${spice} /></span>`),
  words: M,
  refusals,
  usualOptions: { majority: "plurality" },
  Options,
  summary,
  Rules,
  Board,
  SeatFacts,
  headline,
  describe,
  isDealtBy,
  Scores,
};
