// Which of Mazad's events are told, and what the player is asked.

import { texts } from "../../core/language.js";

const S = texts({
  castVote: ["Vote for what happens next", "Vote pour la suite"],
  confirmVote: ["Confirm, or change your vote", "Confirme, ou change ton vote"],
  youLeft: ["You walked out, and can only watch", "Tu as claqué la porte : tu ne peux que regarder"],
  counting: ["Counting the votes…", "Dépouillement…"],
  betsDue: [(bets) => `Your turn: ${bets} bets to place`, (bets) => `À toi : ${bets} mises à placer`],
});

const ownerOf = ({ bet }, past) => past.find((each) => each.type === "bet_placed" && each.bet === bet).seat;

export function isNotable(event, { view, events }) {
  if (event.type === "bet_moved") return ownerOf(event, events) === view.you && event.seat !== view.you;
  if (event.type === "rumour_spread") return view.you !== null;
  return ["vote_counted", "walked_out", "tokens_revealed", "slots_swapped"].includes(event.type);
}

/** Whether the board says it well enough. */
export function isQuiet({ type, step }, { view, events }) {
  // An event card's own words have said so already.
  if (type === "price_changed") return !events.some((each) => each.type === "trick_played" && each.step === step);
  if (type === "rumour_spread") return view.you === null;
  return ["market_opened", "bets_due", "vote_opened", "vote_closed", "answer_due"].includes(type);
}

export function headline({ state, you, waiting_for: awaited }) {
  if (state.phase === "counting") return S.counting;
  if (state.eliminated.includes(you)) return S.youLeft;
  if (!awaited.includes(you)) return null;
  if (state.vote) return state.vote.ballots[you] === null ? S.castVote : S.confirmVote;
  return state.phase === "turn" && state.bets_due > 1 && S.betsDue(state.bets_due);
}
