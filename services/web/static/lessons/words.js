import { texts } from "../core/language.js";

/** An `[english, french]` pair of a lesson, in the present language. No line breaks inside a sum. */
export const inLanguage = (pair) =>
  pair && texts({ pair }).pair.replace(/ ([+−×÷=]) (?=\d)/g, "\u00a0$1\u00a0");

/** The learner, then the seats that a lesson plays from its script. */
export const names = () => [L.you, "Bip", "Zap"];

export const L = texts({
  you: ["You", "Toi"],
  howItGoes: [
    "Each lesson takes a few minutes. You cannot lose: try things out!",
    "Chaque leçon dure quelques minutes. Tu ne peux pas perdre : essaie !",
  ],
  isDone: ["Done", "Réussie"],
  startHere: ["Start here", "Commence ici"],
  upNext: ["Up next", "À suivre"],
  stepOf: [(step, steps) => `Step ${step} of ${steps}`, (step, steps) => `Étape ${step} sur ${steps}`],
  next: ["Next", "Suite"],
  retry: ["Try again", "Réessayer"],
  previous: ["Previous step", "Étape précédente"],
  help: ["Help me", "Aide-moi"],
  doIt: ["Do it for me", "Fais-le pour moi"],
  tapNext: ["Nothing to play yet. Tap “Next”.", "Rien à jouer pour l’instant. Touche « Suite »."],
  tapAnswer: ["Choose one of the answers.", "Choisis une des réponses."],
  tap: [(parts) => `Tap ${parts.join(", then ")}.`, (parts) => `Touche ${parts.join(", puis ")}.`],
  quoted: [(button) => `“${button}”`, (button) => `« ${button} »`],
  guide: ["Your guide", "Ton guide"],
  answers: ["Answers", "Réponses"],
  allowed: [
    "That is allowed too! But here, try something else.",
    "C’est permis aussi ! Mais ici, essaie autre chose.",
  ],
  oops: ["Oops!", "Oups !"],
  notThat: [(answer) => `Not ${answer}.`, (answer) => `Pas ${answer}.`],
  wellDone: ["Well done!", "Bravo !"],
  finished: [
    (title) => `You have finished “${title}”.`,
    (title) => `Tu as fini la leçon « ${title} ».`,
  ],
  ready: ["You know enough for a real game.", "Tu en sais assez pour une vraie partie."],
  nextLesson: [(title) => `Next lesson: ${title}`, (title) => `Leçon suivante : ${title}`],
  playBot: ["Play a real game", "Jouer une vraie partie"],
  allLessons: ["All the lessons", "Toutes les leçons"],
});
