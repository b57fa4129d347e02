// The boards of the lesson on scoring. Every figure comes from the game's own result.

import { count, minus } from "../../../core/language.js";
import { lazy } from "../../../ui/lazy.js";
import { htm } from "../../../ui/view.js";
import { Board } from "../board/board.js";
import { SpiceArt } from "../pieces/art.js";
import { titleOf } from "../pieces/cards.js";

const Scores = lazy(() => import("../scoring/sheet.js"), "Scores");

export const rowOf = (view, spice) => view.result.sheet.find((row) => row.spice === spice);

/** The market, over the learner's lines for these spices. The one that is `asked` waits for its answer. */
export const tallyOf = (spices, asked = null) => (props) => {
  const { view, isDone } = props;
  const line = (spice) => {
    const { value, stakes, points } = rowOf(view, spice);
    const outcome = spice === asked && !isDone ? "?" : count(points[view.you], "point");
    return htm`
      <li>
        <${SpiceArt} spice=${spice} /><span class="grow">${titleOf(spice)}</span>
        <span>${stakes[view.you]} × ${minus(value)} = ${outcome}</span>
      </li>`;
  };
  return htm`<${Board} ...${props} /><ol class="panel score-lines">${spices.map(line)}</ol>`;
};

export const ScoreSheet = ({ view }) =>
  htm`<section class="panel stack ending"><${Scores} view=${view} ...${view.result} /></section>`;
