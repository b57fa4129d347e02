// The table's own events, each as a sentence about `who`.

import { texts } from "../core/language.js";

export const EVENTS = texts({
  seat_joined: [
    (_, { name }) => `\u2068${name}\u2069 sits down.`,
    (_, { name }) => `\u2068${name}\u2069 s’assoit.`,
  ],
  seat_freed: [() => "A seat is free again.", () => "Une place se libère."],
  seat_away: [
    (who) => `${who} is away: a bot takes over.`,
    (who) => `${who} s’absente : un bot prend le relais.`,
  ],
  seat_returned: [(who) => `${who} is back.`, (who) => `${who} est de retour.`],
  deadline_missed: [(who) => `${who} ran out of time.`, (who) => `Temps écoulé pour ${who}.`],
  said: [
    (who, { text }) => `${who}: “\u2068${text}\u2069”`,
    (who, { text }) => `${who} : «\u00a0\u2068${text}\u2069 »`,
  ],
  game_abandoned: [() => "The game is abandoned.", () => "La partie est abandonnée."],
});
