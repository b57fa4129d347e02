// What a player needs to know so as not to lose their seat, or to get it back.

import { links } from "../core/routes.js";
import { activeToken, heldSeats, hostToken, isAtRisk, isShared } from "../core/seats.js";
import { hasEnded, isSlow } from "../core/tables.js";
import { Button, Dialog } from "../ui/controls.js";
import { lazy } from "../ui/lazy.js";
import { isBot } from "../ui/people.js";
import { htm, useState } from "../ui/view.js";
import { P } from "../words/play.js";

export const LazyShare = lazy(() => import("../ui/share.js"), "Share");

/** This tab's seat or all those of a shared device, and the host's role if this browser has it. */
export function tokensToCarry({ id, room }) {
  // A room's host moves a member to another device.
  if (room) return [];
  const seats = isShared(id) ? heldSeats(id).map(({ token }) => token) : [activeToken(id)];
  return [...seats, hostToken(id)].filter(Boolean);
}

export const CarryDialog = ({ view, onClose }) =>
  htm`
    <${Dialog} title=${P.carrySeat} onClose=${onClose}>
      <p>${P.carryMeans} ${hostToken(view.id) && P.carriesHost} <strong>${P.carryWarning}</strong></p>
      <${LazyShare} label=${P.seatLink} link=${links.seat(view.id, ...tokensToCarry(view))} />
    <//>`;

function KeepTheLink({ view, children }) {
  const [isOpen, setOpen] = useState(false);
  if (hasEnded(view) || !tokensToCarry(view).length) return null;
  return htm`
    <div class="note keep">
      <p>${children}</p>
      <${Button} icon="link" onClick=${() => setOpen(true)}>${P.getMyLink}<//>
      ${isOpen && htm`<${CarryDialog} view=${view} onClose=${() => setOpen(false)} />`}
    </div>`;
}

export const StorageWarning = ({ view }) =>
  isAtRisk(view.id) && htm`<${KeepTheLink} view=${view}>${P.storageBlocked}<//>`;

export function SlowGameAdvice({ view }) {
  const hasRivals = view.seats.filter((seat) => !isBot(seat)).length > heldSeats(view.id).length;
  const mayLast = isSlow(view.turn_seconds) || view.turn_seconds === null && hasRivals;
  return mayLast && !isAtRisk(view.id) && htm`<${KeepTheLink} view=${view}>${P.browsersForget}<//>`;
}

export function SeatRecovery({ view, lostSeat }) {
  const hasPeople = view.seats.some((seat) => seat.name !== null && !isBot(seat));
  if (view.room || hasEnded(view) || tokensToCarry(view).length || !hasPeople && !lostSeat) return null;
  return htm`
    <div class="note recovery">
      <p><strong>${lostSeat ? P.seatLost : P.isOneYours}</strong> ${!lostSeat && P.howToRecover}</p>
      ${view.moderated && htm`<p>${P.askTheHost}</p>`}
    </div>`;
}
