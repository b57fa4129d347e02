// A player's own points, as far as they know them.

import { texts } from "../../../core/language.js";
import { Button, Dialog } from "../../../ui/controls.js";
import { Icon } from "../../../ui/icons.js";
import { lazy } from "../../../ui/lazy.js";
import { markOf, nameOf } from "../../../ui/people.js";
import { htm, useState } from "../../../ui/view.js";
import { estimateTotal } from "./estimate.js";
import { inRange, Term } from "./term.js";

const Workings = lazy(() => import("./working.js"), "Workings");

const W = texts({
  yours: ["Your points", "Tes points"],
  theirs: [(who) => `${who}’s points`, (who) => `Points de ${who}`],
  total: ["Points in all", "Points en tout"],
});

export const SpicePoints = ({ view, points, isMine }) =>
  htm`<${Term} look="points" label=${isMine ? W.yours : W.theirs(markOf(view, view.you))}>
    ${inRange(points)}
  <//>`;

/** The total, which opens its working. */
export function TotalPoints({ view, isMine }) {
  const [isOpen, setOpen] = useState(false);
  const title = isMine ? W.yours : W.theirs(nameOf(view, view.you));
  return htm`
    <${Button} class="total-points" aria-haspopup="dialog" onClick=${() => setOpen(true)}>
      <${Term} label=${W.total}>${inRange(estimateTotal(view))}<//><${Icon} name="next" />
    <//>
    ${isOpen && htm`
      <${Dialog} title=${title} onClose=${() => setOpen(false)}><${Workings} view=${view} /><//>`}`;
}
