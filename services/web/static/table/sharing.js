// Several players on one device.

import { heldSeats, isShared, setShared } from "../core/seats.js";
import { hasEnded, join } from "../core/tables.js";
import { Answer, Button, NameField, submitting, Switch } from "../ui/controls.js";
import { Icon } from "../ui/icons.js";
import { anchor } from "../ui/keyboard.js";
import { nameOf } from "../ui/people.js";
import { htm, useHidden, useLayoutEffect, useState } from "../ui/view.js";
import { P } from "../words/play.js";

/** This device's seats that the game waits for. */
export const awaitedHere = (view) =>
  heldSeats(view.id).filter(({ seat }) => view.waiting_for.includes(seat) && !view.seats[seat].away);

/** On a shared device a hand shows only from its player's tap until the turn passes to someone else. */
export function useCover({ view, session }) {
  const [lifted, setLifted] = useState(null);
  // A tap counts only while the device still holds that seat.
  const uncovered = heldSeats(view.id).find(({ token }) => token === lifted)?.seat ?? null;
  const isOn = isShared(view.id) && !hasEnded(view);
  const awaited = awaitedHere(view).map(({ seat }) => seat);
  const isHidden = useHidden();
  useLayoutEffect(() => {
    if (isHidden || !awaited.includes(uncovered)) setLifted(null);
  }, [awaited.join(), isHidden]);
  useLayoutEffect(() => {
    if (!isShared(view.id)) session.uncover();
  }, [isShared(view.id)]);
  return {
    isOn,
    isWanted: isOn && uncovered === null,
    isDown: isOn && (view.you === null || view.you !== uncovered),
    drop: () => setLifted(null),
    lift(held) {
      setLifted(held.token);
      session.playAs(held);
    },
  };
}

export function Cover({ view, cover }) {
  const [next] = awaitedHere(view);
  const others = heldSeats(view.id).filter(({ seat }) => seat !== next?.seat);
  return htm`
    <section class="panel handover stack" ...${anchor()}>
      <h2><${Icon} name="lock" /> ${next ? P.passTo(nameOf(view, next.seat)) : P.handsCovered}</h2>
      ${next && htm`
        <${Answer} key=${next.seat} class="button primary large" onClick=${() => cover.lift(next)}>
          ${P.iAm(nameOf(view, next.seat))}
        <//>`}
      <div class="row">
        ${others.map((held) => htm`
          <${Answer} key=${held.seat} class="button bare" onClick=${() => cover.lift(held)}>
            ${P.iAm(nameOf(view, held.seat))}
          <//>`)}
      </div>
    </section>`;
}

/** For a device that holds or has held several seats, however it came by them. */
export function SeatsHere({ view, session }) {
  const held = heldSeats(view.id);
  if (held.length < 2 && !isShared(view.id) || hasEnded(view)) return null;
  return htm`
    <section class="panel stack">
      ${held.length > 1 && htm`<h2>${P.seatsHere(held.length)}</h2>`}
      <${Switch} label=${P.takeTurns} value=${isShared(view.id)}
        onChange=${(isOn) => setShared(view.id, isOn)} />
      ${!(isShared(view.id) && view.state) && held.filter(({ seat }) => seat !== view.you).map((other) => htm`
        <${Answer} key=${other.seat} icon="swap" onClick=${() => session.playAs(other)}>
          ${P.playAs(nameOf(view, other.seat))}
        <//>`)}
    </section>`;
}

export function AddPlayer({ view, busy }) {
  const [name, setName] = useState("");
  const add = async () => {
    if (busy) return;
    setShared(view.id, true);
    if (await join(view.id, name.trim())) setName("");
  };
  return htm`
    <form class="sit" onSubmit=${submitting(add)}>
      <${NameField} label=${P.anotherHere} value=${name} onChange=${setName} required autocomplete="off" />
      <${Button} type="submit" off=${busy}>${P.add}<//>
    </form>`;
}
