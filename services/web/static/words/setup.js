// The texts of the form that makes a table.

import { texts } from "../core/language.js";

export const S = texts({
  theTable: ["The table", "La table"],
  theGame: ["The game", "Le jeu"],
  people: ["People", "Personnes"],
  bots: ["Bots", "Bots"],
  botLevel: ["Level of the bots", "Niveau des bots"],
  mixed: ["Mixed", "Variés"],
  timePerTurn: ["Time for a turn", "Temps par tour"],
  noClockMeans: ["Everyone takes their time.", "Chacun prend son temps."],
  clockMeans: [
    "When time runs out, a bot finishes the turn.",
    "Si le temps est écoulé, un bot termine le tour.",
  ],
  iPlay: ["I am playing too", "Je joue aussi"],
  listIt: ["List it, for anyone to join", "Afficher la table, ouverte à tous"],
  createTable: ["Create the table", "Créer la table"],
  oneDevice: [
    "Several people can share this device: add them on the next screen.",
    "On peut jouer à plusieurs sur cet appareil : ajoute les autres à l’écran suivant.",
  ],
  forAGroup: ["For a class or a club", "Pour une classe ou un club"],
  tableTitle: ["Title of the table", "Titre de la table"],
  tag: ["Your own reference, kept in the log", "Ta référence, gardée dans le journal"],
  moderate: ["Moderate the game", "Modérer la partie"],
  moderateMeans: [
    "You can pause or end it, remove a player, erase a name, and give a lost seat a new link. The players are told.",
    "Tu peux la mettre en pause ou l’arrêter, exclure un joueur, effacer un prénom, et refaire le lien d’une place perdue. Les joueurs en sont prévenus.",
  ],
});
