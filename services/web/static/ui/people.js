import { isolated, namesOf, visiblePart } from "../core/names.js";
import { T } from "../words/common.js";
import { Icon } from "./icons.js";
import { htm } from "./view.js";

export const isBot = (seat) => seat.player !== "human";

export const nameOf = (view, seat) => isolated(namesOf(view.seats)[seat] ?? T.freeSeat);

const initial = (name) => [...visiblePart(name ?? "?")][0].toUpperCase();

/** A short mark that no other seat has, since colour alone must not tell seats apart. */
export function markOf(view, seat) {
  const initials = namesOf(view.seats).map(initial);
  const own = initials[seat];
  const isShared = initials.indexOf(own) !== initials.lastIndexOf(own);
  return isShared ? own + (seat + 1) : own;
}

export function Avatar({ view, seat }) {
  if (view.seats[seat].name === null) return htm`<span class="avatar free" aria-hidden="true" />`;
  return htm`<span class="avatar hue-${seat}" aria-hidden="true">${markOf(view, seat)}</span>`;
}

export const Person = ({ view, seat }) =>
  htm`<span class="person"><${Avatar} view=${view} seat=${seat} /><span>${nameOf(view, seat)}</span></span>`;

/** A figure with an icon, which a screen reader is told in words. */
export const Figure = ({ icon, label, look = "", children }) =>
  htm`<span class="figure ${look}" role="img" aria-label=${label} title=${label}>
    ${icon && htm`<${Icon} name=${icon} />`}${children}
  </span>`;

/** Whether the game pauses while the viewer is away. A bot stands in only if someone else plays on. */
export const isLastPerson = ({ seats, you }) =>
  seats.every(({ player, away }, seat) => seat === you || away || !["human", "external"].includes(player));
