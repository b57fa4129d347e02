import { count, texts } from "../../core/language.js";

/** A spice within a sentence. */
export const THE = texts({
  saffron: ["saffron", "le safran"],
  cardamom: ["cardamom", "la cardamome"],
  turmeric: ["turmeric", "le curcuma"],
  cumin: ["cumin", "le cumin"],
  cinnamon: ["cinnamon", "la cannelle"],
});

export const M = texts({
  pitch: [
    "Bet on spices of hidden worth, bluff, and sway the vote.",
    "Mise sur des épices à la valeur cachée, bluffe, et fais pencher le vote.",
  ],
  shut: [
    (spice) => `For one round, ${spice} takes no tokens.`,
    (spice) => `Pendant une manche, ${spice} ne reçoit aucun jeton.`,
  ],
  lastEvent: ["Last event:", "Dernier événement :"],

  scoreSheet: ["Score sheet", "Feuille de score"],
  market: ["The market", "Le marché"],
  board: [
    "The slots: each number is the value of its spice",
    "Les cases : chaque numéro est la valeur de son épice",
  ],
  roundOf: [
    (round, rounds) => `Round ${round} of ${rounds}`,
    (round, rounds) => `Manche ${round} sur ${rounds}`,
  ],
  slot: [(slot) => `Slot ${slot}`, (slot) => `Case ${slot}`],
  slotHolds: [(slot, spice) => `Slot ${slot}: ${spice}`, (slot, spice) => `Case ${slot} : ${spice}`],
  justShown: [
    (slot, spice) => `Slot ${slot} turns out to be ${spice}.`,
    (slot, spice) => `La case ${slot} cachait ${spice}.`,
  ],
  unseen: ["not seen", "pas vue"],
  deduced: [
    (spice) => `not seen, but only ${spice} is left`,
    (spice) => `pas vue, mais il ne reste que ${spice}`,
  ],
  tokensBet: ["Tokens bet (? = hidden)", "Jetons misés (? = caché)"],
  price: ["Price", "Prix"],
  value: ["Value", "Valeur"],
  closed: ["Closed", "Fermé"],
  faceDown: ["face down", "face cachée"],
  betOf: [
    (who, token, spice) => `${who}, on ${spice}: ${token}`,
    (who, token, spice) => `${who}, sur ${spice} : ${token}`,
  ],
  choose: [(spice) => `Choose ${spice}`, (spice) => `Choisir : ${spice}`],
  trickCount: [(tricks) => count(tricks, "trick"), (tricks) => count(tricks, "ruse")],
  firstPlayer: ["Plays first in this round", "Commence cette manche"],
  gone: ["out", "parti"],
  walkedOut: ["walked out", "a claqué la porte"],

  myStall: ["Behind the stall", "Derrière l’étal"],
  tokensLeft: ["Tokens left", "Jetons restants"],
  tricks: ["Tricks", "Ruses"],
  trickOrToken: [
    "Pick a token to bet, or play a trick first.",
    "Choisis un jeton à miser, ou joue d’abord une ruse.",
  ],
  pickToken: ["Pick a token to bet.", "Choisis un jeton à miser."],
  lastRound: ["Last round, so no tricks. Pick a token.", "Dernière manche, sans ruse. Choisis un jeton."],
  pickToBack: [
    (token) => `Tap a spice: you will score ${token} × its value.`,
    (token) => `Touche une épice : tu marqueras ${token} × sa valeur.`,
  ],
  pickToSpoil: [
    (token) => `Tap a spice: ${token} to its value, for everyone.`,
    (token) => `Touche une épice : ${token} à sa valeur, pour tous.`,
  ],
  pickSlot: ["Tap the slot to look at.", "Touche la case à regarder."],
  pickSwap: [
    "Tap a slot: it swaps with the one to its right.",
    "Touche une case : elle s’échange avec celle de droite.",
  ],
  pickSpice: ["Now tap a spice.", "Touche maintenant une épice."],
  pickRival: ["In the market, tap the rival’s bet to move.", "Au marché, touche la mise adverse à déplacer."],
  pick_trick: ["In the market, tap the bet of yours to move.", "Au marché, touche ta mise à déplacer."],
  pick_move: [
    "Tap one of your bets to move it, or pass.",
    "Touche une de tes mises pour la déplacer, ou passe.",
  ],
  pick_take_back: [
    "Tap one of your bets to take it back, or pass.",
    "Touche une de tes mises pour la reprendre, ou passe.",
  ],
  noOwnBet: ["You have no token on the table to move.", "Tu n’as aucun jeton à déplacer sur la table."],
  noRivalBet: ["No rival has a token on the table.", "Aucun adversaire n’a de jeton sur la table."],
  trickFirst: [
    "Finish your trick in the market first, or cancel it.",
    "Termine d’abord ta ruse au marché, ou annule-la.",
  ],
  playIt: ["Play it", "La jouer"],
  pass: ["Pass", "Passer"],

  theVote: ["The vote", "Le vote"],
  votes: [(votes) => count(votes, "vote"), (votes) => count(votes, "voix", "voix")],
  hasConfirmed: [(who) => `${who} (confirmed)`, (who) => `${who} (a confirmé)`],
  leading: [(card) => `In the lead: ${card}.`, (card) => `En tête : ${card}.`],
  noMajority: [
    "No majority yet: a card would be drawn instead.",
    "Pas de majorité : une carte serait tirée au sort.",
  ],
  confirm: ["Confirm", "Confirmer"],
  confirmed: ["Confirmed", "Confirmé"],
  whoLeft: [
    (names) => `${names} walked out.`,
    (names, many) => `${names} ${many > 1 ? "ont" : "a"} claqué la porte.`,
  ],
  walkOut: ["Walk out…", "Claquer la porte…"],
  walkOutAsk: ["Walk out, and lose?", "Claquer la porte, et perdre ?"],
  walkOutMeans: [
    "You reject the vote and leave the game for good, with 0 points. Your tokens stay on the table.",
    "Tu rejettes le vote et quittes la partie pour de bon, avec 0 point. Tes jetons restent sur la table.",
  ],
  stay: ["Stay", "Rester"],
  walkOutSure: ["Yes, walk out", "Oui, je pars"],

  hasValue: [(spice, value) => `${spice}: value ${value}`, (spice, value) => `${spice} : valeur ${value}`],
  total: ["Total points", "Total des points"],
  sheetMeans: [
    "Points = stake × value. A stake is a player’s positive tokens on the spice.",
    "Points = mise × valeur. La mise, ce sont les jetons positifs du joueur sur l’épice.",
  ],

  majority: ["A card wins the vote with", "Une carte gagne le vote avec"],
  plurality: ["The most votes", "Le plus de voix"],
  absolute: ["More than half", "Plus de la moitié"],
  pluralityMeans: ["The card with the most votes wins.", "La carte qui a le plus de voix l’emporte."],
  absoluteMeans: ["A card needs more than half of the players.", "Il faut plus de la moitié des joueurs."],
  voteTime: ["Time for a vote", "Durée d’un vote"],
  threeTurns: ["3 turns", "3 tours"],
  threeTurnsMeans: [
    "Three times the time for a turn, or no limit without a clock.",
    "Trois fois le temps d’un tour, ou sans limite s’il n’y a pas de chrono.",
  ],
  noLimit: ["No limit", "Illimitée"],
  perVote: [(time) => `${time} a vote`, (time) => `${time} par vote`],
});

export const refusals = texts({
  eliminated: [
    "You walked out. You can still watch and chat.",
    "Tu as claqué la porte. Tu peux regarder et discuter.",
  ],
  wrong_phase: ["It is not the moment for that.", "Ce n’est pas le moment."],
  wrong_answer: ["This event does not allow that.", "Cet événement ne le permet pas."],
  no_open_vote: ["The vote is closed.", "Le vote est clos."],
  same_ballot: ["That is your vote already.", "C’est déjà ton vote."],
  ballot_limit: ["You cannot change your vote any more.", "Tu ne peux plus changer ton vote."],
  ballots_missing: ["Wait until everyone has voted.", "Attends que tout le monde ait voté."],
  stale_tally: [
    "Someone changed their vote. Look, then confirm.",
    "Quelqu’un a changé son vote. Regarde, puis confirme.",
  ],
  already_confirmed: ["You have confirmed already.", "Tu as déjà confirmé."],
  token_not_held: ["You no longer have that token.", "Tu n’as plus ce jeton."],
  no_tricks_last_round: ["No tricks in the last round.", "Pas de ruse à la dernière manche."],
  no_tricks: ["No tricks in this round.", "Pas de ruse pendant cette manche."],
  trick_after_bet: ["No trick after a bet.", "Pas de ruse après une mise."],
  card_not_held: ["You no longer have that trick.", "Tu n’as plus cette ruse."],
  no_spare_token: ["You have no token for one more bet.", "Il te manque un jeton pour miser encore."],
  no_such_bet: ["That token is no longer on the table.", "Ce jeton n’est plus sur la table."],
  not_your_bet: ["Choose one of your own tokens.", "Choisis un de tes jetons."],
  not_a_rival_bet: ["Choose a rival’s token.", "Choisis un jeton adverse."],
  same_spice: ["That token is on this spice already.", "Ce jeton est déjà sur cette épice."],
  closed_stall: ["That stall is closed for this round.", "Cet étal est fermé pour cette manche."],
});
