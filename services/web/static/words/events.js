// The table's own events, each as a sentence about `who`.

import { texts } from "../core/language.js";

// The server's operator can stand in for the host at any table.
const host = ({ operator }) => operator ? "The server’s operator" : "The host";
const hote = ({ operator }) => operator ? "Le responsable du serveur" : "L’hôte";

export const EVENTS = texts({
  seat_joined: [(who) => `${who} sits down.`, (who) => `${who} s’assoit.`],
  seat_freed: [() => "A seat is free again.", () => "Une place se libère."],
  seat_away: [(who) => `${who} is away.`, (who) => `${who} s’absente.`],
  seat_returned: [(who) => `${who} is back.`, (who) => `${who} est de retour.`],
  deadline_missed: [(who) => `${who} ran out of time.`, (who) => `Temps écoulé pour ${who}.`],
  said: [
    (who, { text }) => `${who}: “\u2068${text}\u2069”`,
    (who, { text }) => `${who} : «\u00a0\u2068${text}\u2069 »`,
  ],
  deadline_extended: [
    () => "The server was down, so the clock gives more time.",
    () => "Le serveur était en panne : le chrono laisse plus de temps.",
  ],
  game_paused: [
    (_, event) => `${host(event)} pauses the game.`,
    (_, event) => `${hote(event)} met la partie en pause.`,
  ],
  game_resumed: [
    (_, event) => `${host(event)} resumes the game.`,
    (_, event) => `${hote(event)} relance la partie.`,
  ],
  seat_removed: [
    (_, event) => `${host(event)} removes the player of seat\u00a0${event.seat + 1}.`,
    (_, event) => `${hote(event)} exclut le joueur de la place\u00a0${event.seat + 1}.`,
  ],
  token_reissued: [
    (who) => `The host makes a new link for the seat of ${who}.`,
    (who) => `L’hôte refait le lien de la place de ${who}.`,
  ],
  settings_changed: [
    (_, event) =>
      `${host(event)} has the chat ${event.chat ? "on" : "off"}, and hints ${event.hints ? "on" : "off"}.`,
    (_, event) =>
      `${hote(event)} règle la table : ${event.chat ? "avec" : "sans"} discussion, ` +
      `${event.hints ? "avec" : "sans"} indices.`,
  ],
  game_abandoned: [
    (_, event) => event.reason === "host" ? `${host(event)} ends the game.` : "The game is abandoned.",
    (_, event) => event.reason === "host" ? `${hote(event)} arrête la partie.` : "La partie est abandonnée.",
  ],
  table_forked: [
    (who) => `Practice starts here: ${who ?? "a new table"} plays on from another game.`,
    (who) => `L’essai commence ici : ${who ?? "une nouvelle table"} reprend une autre partie.`,
  ],
});
