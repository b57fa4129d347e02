// Mazad's events, each as a sentence about `who`.

import { minus, texts } from "../../core/language.js";
import { nameOf } from "../../ui/people.js";
import { outcomeOf, titleOf } from "./pieces/cards.js";
import { M, THE } from "./words.js";

const S = texts({
  round: [
    (round, who) => `Round ${round}: ${who} starts.`,
    (round, who) => `Manche ${round} : ${who} commence.`,
  ],
  bets: [
    (who, token, spice) => `${who} bets ${token} on ${spice}.`,
    (who, token, spice) => `${who} mise ${token} sur ${spice}.`,
  ],
  aToken: ["a token", "un jeton"],
  trick: [(who, card) => `${who} plays a trick: ${card}.`, (who, card) => `${who} joue une ruse : ${card}.`],
  peeks: [(who, slot) => `${who} looks at slot ${slot}.`, (who, slot) => `${who} regarde la case ${slot}.`],
  itIs: [(spice) => `It is ${spice}.`, (spice) => `C’est ${spice}.`],
  spies: [
    (who, spice) => `${who} looks at the tokens on ${spice}.`,
    (who, spice) => `${who} regarde les jetons sur ${spice}.`,
  ],
  spiesInVain: [
    (who, spice) => `${who} spies on ${spice}, which has no token.`,
    (who, spice) => `${who} espionne ${spice}, où il n’y a aucun jeton.`,
  ],
  swapped: [
    (slot) => `Slots ${slot} and ${slot + 1} are swapped.`,
    (slot) => `Les cases ${slot} et ${slot + 1} sont échangées.`,
  ],
  moves: [
    (who, from, to, owner) =>
      `${who} moves ${owner ? `a token of ${owner}` : "their own token"} from ${from} to ${to}.`,
    (who, from, to, owner) =>
      `${who} prend ${owner ? `un jeton de ${owner}` : "son jeton"} sur ${from} et le met sur ${to}.`,
  ],
  revealed: [
    (slot, spice) => `Slot ${slot} is shown: ${spice}.`,
    (slot, spice) => `La case ${slot} est montrée : ${spice}.`,
  ],
  confirms: [(who) => `${who} confirms.`, (who) => `${who} confirme.`],
  walksOut: [(who) => `${who} walks out of the market!`, (who) => `${who} claque la porte !`],
  chosen: [(card) => `The vote chooses ${card}.`, (card) => `Le vote choisit : ${card}.`],
  drawn: [
    (card) => `No majority, so the pile decides: ${card}.`,
    (card) => `Pas de majorité, la pioche décide : ${card}.`,
  ],
  inspected: [
    (spice) => `The tokens on ${spice} are turned face up.`,
    (spice) => `Les jetons sur ${spice} sont retournés.`,
  ],
  nothingToInspect: [
    (spice) => `The lot falls on ${spice}, which has no token.`,
    (spice) => `Le sort désigne ${spice}, où il n’y a aucun jeton.`,
  ],
  noRumour: ["You have seen all five slots already.", "Tu as déjà vu les cinq cases."],
  rumour: [
    (slot, spice) => `A rumour says that slot ${slot} is ${spice}.`,
    (slot, spice) => `La rumeur dit que la case ${slot} cache ${spice}.`,
  ],
  takesBack: [
    (who, spice) => `${who} takes a token back from ${spice}.`,
    (who, spice) => `${who} reprend un jeton sur ${spice}.`,
  ],
  declines: [(who) => `${who} passes.`, (who) => `${who} passe.`],
  closed: ["The market closes, and all is shown.", "Le marché ferme : tout est dévoilé."],
  voteFor: [(who, card) => `${who} votes for ${card}.`, (who, card) => `${who} vote pour : ${card}.`],

  castVote: ["Vote for what happens next", "Vote pour la suite"],
  confirmVote: ["Confirm, or change your vote", "Confirme, ou change ton vote"],
  youLeft: ["You walked out, and can only watch", "Tu as claqué la porte : tu ne peux que regarder"],
  counting: ["Counting the votes…", "Dépouillement…"],
  betsDue: [(bets) => `Your turn: ${bets} bets to place`, (bets) => `À toi : ${bets} mises à placer`],
});

const ownerOf = ({ bet }, past) => past.find((each) => each.type === "bet_placed" && each.bet === bet).seat;

/** Whether this event's spice held any token at that moment. Only the spy's own event says. */
function hadTokens({ spice, version }, past) {
  const places = new Map();
  for (const { type, bet, spice: place } of past.slice(0, version)) {
    if (type === "bet_placed" || type === "bet_moved") places.set(bet, place);
    if (type === "bet_taken_back") places.delete(bet);
  }
  return [...places.values()].includes(spice);
}

export function isNotable(event, { view, events }) {
  if (event.type === "bet_moved") return ownerOf(event, events) === view.you && event.seat !== view.you;
  if (event.type === "rumour_spread") return view.you !== null;
  return ["vote_counted", "walked_out", "tokens_revealed", "slots_swapped"].includes(event.type);
}

/** `past` holds every event so far, by version. */
export function describe(event, who, view, past) {
  const { slot } = event;
  const spice = event.spice && THE[event.spice];
  switch (event.type) {
    case "round_started":
      return S.round(event.round, nameOf(view, event.first));
    case "bet_placed":
      return S.bets(who, event.value === null ? S.aToken : minus(event.value), spice);
    case "trick_played":
      return S.trick(who, titleOf(event.action.card));
    case "slot_seen":
      return spice ? `${S.peeks(who, slot)} ${S.itIs(spice)}` : S.peeks(who, slot);
    case "tokens_seen":
      return (hadTokens(event, past) ? S.spies : S.spiesInVain)(who, spice);
    case "slots_swapped":
      return S.swapped(slot);
    case "bet_moved": {
      const owner = ownerOf(event, past);
      return S.moves(who, THE[event.origin], spice, owner !== event.seat && nameOf(view, owner));
    }
    case "price_changed":
      // An event card's own words have said so already.
      return past.some(({ type, step }) => type === "trick_played" && step === event.step) &&
        M.worth(spice, event.change);
    case "slot_revealed":
      return S.revealed(slot, spice);
    case "ballot_cast": {
      const { offered } = past.findLast((each) =>
        each.type === "vote_opened" && each.version < event.version
      );
      return S.voteFor(who, titleOf(offered[event.choice]));
    }
    case "ballots_confirmed":
      return S.confirms(who);
    case "walked_out":
      return S.walksOut(who);
    case "vote_counted":
      return `${(event.choice === null ? S.drawn : S.chosen)(titleOf(event.event))} ${outcomeOf(event)}`;
    case "tokens_revealed":
      return (event.tokens.length ? S.inspected : S.nothingToInspect)(spice);
    case "rumour_spread":
      if (event.look) return S.rumour(event.look.slot, THE[event.look.spice]);
      return view.you !== null && !view.state.eliminated.includes(view.you) && S.noRumour;
    case "bet_taken_back":
      return S.takesBack(who, spice);
    case "event_declined":
      return S.declines(who);
    case "market_closed":
      return S.closed;
  }
}

export function headline({ state, you, waiting_for: awaited }) {
  if (state.phase === "counting") return S.counting;
  if (state.eliminated.includes(you)) return S.youLeft;
  if (!awaited.includes(you)) return null;
  if (state.vote) return state.vote.ballots[you] === null ? S.castVote : S.confirmVote;
  return state.phase === "turn" && state.bets_due > 1 && S.betsDue(state.bets_due);
}
