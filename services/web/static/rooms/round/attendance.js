// The code that lets people in, and who has come.

import { texts } from "../../core/language.js";
import { links } from "../../core/routes.js";
import { Icon } from "../../ui/icons.js";
import { isOnlyHere, publicLink, QrCode } from "../../ui/share.js";
import { classes, htm } from "../../ui/view.js";
import { alphabetical } from "../room.js";

export const D = texts({
  goTo: ["Go to", "Va sur"],
  thenCode: ["then “I have a code”", "puis “J’ai un code”"],
  here: [(here, all) => `${here} of ${all} here`, (here, all) => `Présents : ${here} sur ${all}`],
  isHere: ["here", "là"],
  notHere: ["not here", "pas là"],
});

export const presentIn = (room) => room.members.filter(({ present }) => present);

export function Code({ code }) {
  const address = publicLink("").replace(/^https:\/\/|\/$/g, "");
  return htm`
    <div class="door">
      <div>
        <p>${D.goTo} <strong>${address}</strong></p>
        <p>${D.thenCode}</p>
        <p class="room-code"><span>${code.slice(0, 3)}</span><span>${code.slice(3)}</span></p>
      </div>
      ${!isOnlyHere() && htm`<${QrCode} text=${publicLink(links.join(code))} />`}
    </div>`;
}

/** With `onChoose`, the name of someone who is here is a button. */
export function Attendance({ room, members = room.members, onChoose = null }) {
  return htm`
    <ul class="attendance">
      ${alphabetical(members).map(({ id, present }) => {
        const name = htm`
          ${present && htm`<${Icon} name="check" />`}<bdi>${room.names[id]}</bdi>
          <span class="unseen">, ${present ? D.isHere : D.notHere}</span>`;
        return htm`
          <li key=${id} class=${classes("", { present })}>
            ${present && onChoose
              ? htm`<button type="button" onClick=${() => onChoose(id)}>${name}</button>`
              : htm`<span>${name}</span>`}
          </li>`;
      })}
    </ul>`;
}
