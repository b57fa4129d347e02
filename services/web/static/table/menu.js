import { duration } from "../core/language.js";
import { recall } from "../core/memory.js";
import { links } from "../core/routes.js";
import { hasEnded } from "../core/tables.js";
import { Button, Dialog } from "../ui/controls.js";
import { Share } from "../ui/share.js";
import { htm, useState } from "../ui/view.js";
import { T } from "../words/common.js";

export function settingsOf(game, view) {
  const clock = view.turn_seconds === null ? T.noClock : T.perTurn(duration(view.turn_seconds));
  const seeded = view.fairness.seed === null ? [] : [T.seeded];
  return [clock, ...game.summary(view.options), ...seeded].join(" · ");
}

function Choices({ game, view, session, busy, open }) {
  const canLeave = view.you !== null && !hasEnded(view) && !view.seats[view.you].away;
  const leave = () => {
    open(null);
    session.leave();
  };
  return htm`
    <p class="aside">${settingsOf(game, view)}</p>
    <${Button} icon="link" onClick=${() => open("invite")}>${T.shareTable}<//>
    ${view.you !== null && htm`<${Button} icon="move" onClick=${() => open("carry")}>${T.carrySeat}<//>`}
    ${canLeave && htm`
      <${Button} icon="bot" off=${busy} onClick=${leave}>${view.state ? T.stepAway : T.giveUpSeat}<//>`}
    <p class="aside">${T.commitment} <code>${view.fairness.commitment}</code></p>`;
}

export function TableMenu(table) {
  const [shown, open] = useState(null);
  const { id } = table.view;
  const dialog = (title, body) =>
    htm`<${Dialog} key=${shown} title=${title} onClose=${() => open(null)}>${body}<//>`;
  return htm`
    <${Button} class="button bare" icon="menu" label=${T.thisTable} onClick=${() => open("menu")} />
    ${shown === "menu" && dialog(T.thisTable, htm`<${Choices} ...${table} open=${open} />`)}
    ${shown === "invite" && dialog(T.shareTable, htm`
      <p>${T.shareMeans}</p>
      <${Share} label=${T.invitation} link=${links.table(id)} />`)}
    ${shown === "carry" && dialog(T.carrySeat, htm`
      <p>${T.carryMeans} <strong>${T.carryWarning}</strong></p>
      <${Share} label=${T.seatLink} link=${links.seat(id, recall(id).token)} />`)}`;
}
