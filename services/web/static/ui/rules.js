// The parts of a game's rules page.

import { House } from "./page.js";
import { htm } from "./view.js";

/** A list of rules. One that starts with a star is a house ruling. */
export const RuleList = ({ title, rules }) =>
  htm`
    <h3>${title}</h3>
    <ul>
      ${rules.map((rule) => htm`<li>${rule.replace(/^\*/, "")} ${rule[0] === "*" && htm`<${House} />`}</li>`)}
    </ul>`;

/** A rule beside its picture. */
export const Example = ({ text, children }) => htm`<div class="example"><p>${text}</p>${children}</div>`;
