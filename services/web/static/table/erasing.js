// Erasing a seat's name and messages from a game.

import { postOnce } from "../core/api.js";
import { wordsIn } from "../core/erasure.js";
import { texts } from "../core/language.js";
import { forgetTyped } from "../core/memory.js";
import { send } from "../core/outbox.js";
import { heldSeats, hostToken } from "../core/seats.js";
import { Button, Confirm, Dialog } from "../ui/controls.js";
import { nameOf, Person } from "../ui/people.js";
import { tell, tellRefusal } from "../ui/toast.js";
import { htm, range, useState } from "../ui/view.js";
import { LEVELS } from "../words/common.js";

const E = texts({
  whose: ["Erase a name and its messages", "Effacer un prénom et ses messages"],
  erase: ["Erase…", "Effacer…"],
  eraseOf: [(who) => `Erase ${who}`, (who) => `Effacer ${who}`],
  earlier: [(seat) => `Earlier player, seat\u00a0${seat}`, (seat) => `Ancien joueur, place\u00a0${seat}`],
  nothing: [
    "There is no name or message left to erase.",
    "Il ne reste ni prénom ni message à effacer.",
  ],
  askMine: ["Erase your name and messages?", "Effacer ton prénom et tes messages ?"],
  ask: [
    (who) => `${who}: erase the name and messages?`,
    (who) => `${who} : effacer le prénom et les messages ?`,
  ],
  means: [
    (seat) => `In this game and its rematches, for everyone, the name becomes “#${seat}” and each message “…”.`,
    (seat) =>
      `Dans cette partie et ses revanches, pour tous, le prénom devient «\u00a0#${seat} » et chaque message «\u00a0… ».`,
  ],
  andEarlier: [
    "The same goes for whoever sat there before.",
    "Cela vaut aussi pour ceux qui ont eu cette place avant.",
  ],
  andTitle: ["The table’s title is erased too.", "Le titre de la table est effacé aussi."],
  stays: ["The seat and its moves stay.", "La place et ses coups restent."],
  forGood: ["This cannot be undone.", "On ne pourra pas revenir en arrière."],
  sure: ["Yes, erase", "Oui, effacer"],
  done: ["The name and the messages are erased.", "Le prénom et les messages sont effacés."],
});

const ownToken = ({ id }, seat) => heldSeats(id).find((held) => held.seat === seat)?.token;

const eraseOwn = (view, seat) => send(view.id, "erase", { seat }, ownToken(view, seat));

/** It is not kept for later, as a move is: by then the seat might be someone else's. */
function eraseAsHost({ id }, seat) {
  const request = { path: `games/${id}/erase`, body: { seat }, token: hostToken(id) };
  return postOnce(request).then(() => true, (refusal) => tellRefusal(refusal));
}

export function EraseDialog({ view, events, session, onClose }) {
  const isHost = view.moderated && Boolean(hostToken(view.id));
  const joinsAt = (seat) => events.filter((event) => event.type === "seat_joined" && event.seat === seat);
  const hasWords = (seat) => events.some((event) => event.seat === seat && wordsIn(event));
  const seats = range(view.seats.length).filter((seat) => (isHost || ownToken(view, seat)) && hasWords(seat));
  const [picked, pick] = useState(() => !isHost && seats.length === 1 ? seats[0] : null);
  const isTaken = (seat) => view.seats[seat].name !== null && !LEVELS.includes(view.seats[seat].player);
  const who = (seat) => isTaken(seat) ? nameOf(view, seat) : E.earlier(seat + 1);
  if (picked === null) {
    return htm`
      <${Dialog} key="list" title=${E.whose} onClose=${onClose}>
        ${!seats.length && htm`<p>${E.nothing}</p>`}
        ${seats.map((seat) => htm`
          <div class="spread erasable" key=${seat}>
            ${isTaken(seat) ? htm`<${Person} view=${view} seat=${seat} />` : htm`<span>${who(seat)}</span>`}
            <${Button} label=${E.eraseOf(who(seat))} onClick=${() => pick(seat)}>${E.erase}<//>
          </div>`)}
      <//>`;
  }
  const isOwn = Boolean(ownToken(view, picked));
  const erase = async () => {
    if (!await (isOwn ? eraseOwn : eraseAsHost)(view, picked)) return;
    if (isOwn) forgetTyped(view.id);
    session.reload();
    tell(E.done);
  };
  const more = [joinsAt(picked).length > 1 && E.andEarlier, !isOwn && view.title && E.andTitle, E.stays];
  return htm`
    <${Confirm} title=${isOwn && picked === view.you ? E.askMine : E.ask(who(picked))} yes=${E.sure}
      onYes=${erase} onClose=${onClose}>
      ${[E.means(picked + 1), ...more].filter(Boolean).join(" ")} <strong class="final">${E.forGood}</strong>
    <//>`;
}
