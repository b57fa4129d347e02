// The table's own events, each as a sentence about `who`.

import { texts } from "../core/language.js";

export const EVENTS = texts({
  seat_joined: [(who) => `${who} sits down.`, (who) => `${who} s’assoit.`],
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
  deadline_extended: [
    () => "The server was down, so the clock gives more time.",
    () => "Le serveur était en panne : le chrono laisse plus de temps.",
  ],
  game_paused: [() => "The host pauses the game.", () => "L’hôte met la partie en pause."],
  game_resumed: [() => "The host resumes the game.", () => "L’hôte relance la partie."],
  seat_removed: [
    (_, { seat }) => `The host removes the player of seat ${seat + 1}.`,
    (_, { seat }) => `L’hôte exclut le joueur de la place ${seat + 1}.`,
  ],
  token_reissued: [
    (who) => `The host makes a new link for the seat of ${who}.`,
    (who) => `L’hôte refait le lien de la place de ${who}.`,
  ],
  settings_changed: [
    (_, { chat, hints }) =>
      `The host has the chat ${chat ? "on" : "off"}, and hints ${hints ? "on" : "off"}.`,
    (_, { chat, hints }) =>
      `Réglages de l’hôte : ${chat ? "avec" : "sans"} discussion, ${hints ? "avec" : "sans"} indices.`,
  ],
  game_abandoned: [
    (_, { reason }) => reason === "host" ? "The host ends the game." : "The game is abandoned.",
    (_, { reason }) => reason === "host" ? "L’hôte arrête la partie." : "La partie est abandonnée.",
  ],
});
