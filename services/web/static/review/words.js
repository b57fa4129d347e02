// The texts of a review that all games share.

import { count, texts } from "../core/language.js";

export const V = texts({
  review: ["Review", "Bilan"],
  whose: ["Whose game shall we look at?", "On regarde le jeu de qui ?"],
  another: ["Another player", "Un autre joueur"],
  waiting: ["Looking at your game…", "On regarde ta partie…"],
  slow: [
    "The server is busy with games being played. This page will go on by itself.",
    "Le serveur s’occupe d’abord des parties en cours. Cette page continuera toute seule.",
  ],
  fault: ["A mistake", "Une erreur"],
  missed: ["A calculation was hiding", "Un calcul se cachait"],
  better: ["There was a better move", "Il y avait mieux"],
  placeOf: [(place, last) => `${place} of ${last}`, (place, last) => `${place} sur ${last}`],
  youDid: ["What you did", "Ce que tu as fait"],
  youCould: ["What you could do", "Ce que tu pouvais faire"],
  botPrefers: [
    "The strongest bot would have chosen this, seeing only what you saw.",
    "Le bot le plus fort aurait choisi ça, en voyant la même chose que toi.",
  ],
  previous: ["Back", "Précédent"],
  next: ["Next", "Suivant"],
  finish: ["Finish", "Terminer"],
  tryIt: ["Try it", "Essayer"],

  show: ["Show", "Montrer"],
  all: ["All", "Tout"],
  faults: ["Mistakes", "Erreurs"],
  misses: ["Missed", "Manqués"],
  betters: ["To improve", "À améliorer"],
  moment: ["Go to a moment", "Aller à un moment"],

  done: ["That’s all!", "C’est fini !"],
  "fault count": [(times) => count(times, "mistake"), (times) => count(times, "erreur")],
  "missed count": [
    (times) => count(times, "missed calculation"),
    (times) => count(times, "calcul manqué", "calculs manqués"),
  ],
  "better count": [
    (times) => count(times, "move to improve", "moves to improve"),
    (times) => count(times, "coup à améliorer", "coups à améliorer"),
  ],
  found: [(list) => `In this game we found ${list}.`, (list) => `Dans cette partie, on a trouvé ${list}.`],
  nextTime: [
    "Everyone misses things. Looking again is how you get better.",
    "Ça arrive à tout le monde. C’est en regardant qu’on progresse.",
  ],
  again: ["From the start", "Depuis le début"],
  wellPlayed: ["Well played!", "Bien joué !"],
  nothingFound: [
    "We found nothing to correct in the moves that you played.",
    "On n’a rien trouvé à corriger dans les coups que tu as joués.",
  ],
  nothingYet: ["Nothing to look at", "Rien à regarder"],
  noMoves: [
    "You played no move in this game. Next time!",
    "Tu n’as joué aucun coup dans cette partie. Ce sera pour la prochaine !",
  ],
  byBot: [
    "A bot played this seat, and a bot’s moves are not reviewed.",
    "Un bot jouait à cette place, et on ne juge pas les coups d’un bot.",
  ],
  partly: [
    "This game was very long, so we looked for better moves in only a part of it.",
    "Cette partie était très longue : on n’a cherché les coups à améliorer que dans un morceau.",
  ],
});
