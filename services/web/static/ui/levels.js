// The buttons that choose how well the bots play.

import { LEVELS, T } from "../words/common.js";
import { Answer } from "./controls.js";
import { htm } from "./view.js";

export const Levels = ({ off, onPick }) =>
  htm`
    <div class="levels">
      ${LEVELS.map((level, index) => htm`
        <${Answer} off=${off} onClick=${() => onPick(level)} data-first=${index === 0 ? "" : null}>
          <span class="stars" aria-hidden="true">${"★".repeat(index + 1)}</span>${T[level]}
        <//>`)}
    </div>`;
