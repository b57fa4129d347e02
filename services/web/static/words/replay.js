// The texts of the replay.

import { texts } from "../core/language.js";

export const R = texts({
  moment: ["Moment of the game", "Moment de la partie"],
  stepOf: [(step, last) => `Step ${step} of ${last}`, (step, last) => `Étape ${step} sur ${last}`],
  toStart: ["To the start", "Au début"],
  stepBack: ["Step back", "Reculer"],
  playOn: ["Play on", "Lecture"],
  pause: ["Pause", "Pause"],
  stepOn: ["Step forward", "Avancer"],
  toEnd: ["To the end", "À la fin"],
  throughEyes: ["Through the eyes of", "Avec les yeux de"],
  aSpectator: ["A spectator", "Un spectateur"],
  momentLink: ["Link to this moment", "Lien vers ce moment"],
});
