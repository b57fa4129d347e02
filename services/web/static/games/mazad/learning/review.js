// What a review says of a moment, from the two actions and the seat's own view.

import { count, listOf, minus, texts } from "../../../core/language.js";
import { nameOf } from "../../../ui/people.js";
import { htm, range } from "../../../ui/view.js";
import { SpiceArt } from "../pieces/art.js";
import { effectOf, titleOf } from "../pieces/cards.js";
import { priceEvent, ROUNDS } from "../pieces/constants.js";
import { estimateSpice, lastSpice } from "../scoring/estimate.js";
import { THE } from "../words.js";

export { ScoreChart as Overview } from "./chart.js";

/** Each action has a verb for what was done, a verb for what could be, and then its details. */
const VERBS = texts({
  bet: [["You bet", "Bet"], ["Tu as misé", "Miser"]],
  move: [["You moved", "Move"], ["Tu as déplacé", "Déplacer"]],
  take_back: [["You took back", "Take back"], ["Tu as repris", "Reprendre"]],
  trick: [["You played the trick", "Play the trick"], ["Tu as joué la ruse", "Jouer la ruse"]],
  vote: [["You voted for", "Vote for"], ["Tu as voté pour", "Voter pour"]],
  confirm: [["You confirmed the vote", "Confirm the vote"], ["Tu as confirmé le vote", "Confirmer le vote"]],
  pass: [["You passed", "Pass"], ["Tu as passé", "Passer"]],
  walk_out: [["You walked out", "Walk out"], ["Tu as claqué la porte", "Claquer la porte"]],
});

const A = texts({
  yours: [(token) => `your ${token}`, (token) => `ton ${token}`],
  theirs: [(who) => `${who}’s token`, (who) => `le jeton de ${who}`],
  on: [(spice) => `on ${spice}`, (spice) => `sur ${spice}`],
  placed: [(spice) => `(on ${spice})`, (spice) => `(sur ${spice})`],
  to: [(spice) => `to ${spice}`, (spice) => `vers ${spice}`],
  card: [(title) => `“${title}”`, (title) => `« ${title} »`],
  onSlot: [(slot) => `on slot ${slot}`, (slot) => `sur la case ${slot}`],
  onSlots: [(slot) => `on slots ${slot} and ${slot + 1}`, (slot) => `sur les cases ${slot} et ${slot + 1}`],
  toMove: ["to move", "pour déplacer"],

  surelyDearer: [
    (dear, cheap) => `A token earned more on ${dear} than on ${cheap}.`,
    (dear, cheap) => `Un jeton rapportait plus sur ${dear} que sur ${cheap}.`,
  ],
  likelyDearer: [
    (dear, cheap) => `From what you knew, ${dear} looked worth more than ${cheap}.`,
    (dear, cheap) => `D’après ce que tu savais, ${dear} semblait valoir plus que ${cheap}.`,
  ],
  bigger: [
    (big, small) => `A ${big} earns the spice’s value ${big} times, and a ${small} only ${small > 1 ? `${small} times` : "once"}.`,
    (big, small) => `Un ${big} rapporte ${big} fois la valeur de l’épice, un ${small} seulement ${small} fois.`,
  ],
  keeps: [(token) => `You keep your ${token} for later.`, (token) => `Tu gardes ton ${token} pour plus tard.`],
  tooSoon: [
    (spice) => `You had not seen the slot of ${spice} yet, so a big token was a risk.`,
    (spice) => `Tu ne savais pas encore sur quelle case était ${spice} : un gros jeton, c’était risqué.`,
  ],
  worthless: [
    (spice) => `At that time, a token on ${spice} earned nothing.`,
    (spice) => `À ce moment-là, un jeton sur ${spice} ne rapportait rien.`,
  ],
  earns: [
    (token) => `A ${token} earns the spice’s value ${token > 1 ? `${token} times` : "once"}. A negative token earns nothing.`,
    (token) => `Un ${token} rapporte ${token} fois la valeur de l’épice. Un jeton négatif ne rapporte rien.`,
  ],
  hurtsMe: [
    (token, spice) => `Your ${token} lowers ${spice}, on which you had bet too.`,
    (token, spice) => `Ton ${token} fait baisser ${spice}, où tu avais misé aussi.`,
  ],
  lowers: [
    (token, spice) => `A ${token} lowers ${spice} for everyone who bet on it.`,
    (token, spice) => `Un ${token} fait baisser ${spice} pour tous ceux qui ont misé dessus.`,
  ],
  onlyRivals: [
    "That costs you nothing for now, and the others have tokens there.",
    "Pour l’instant tu n’y perds rien, et les autres ont des jetons dessus.",
  ],
  myStake: [
    (stake, spice) => `You had bet ${stake} on ${spice}.`,
    (stake, spice) => `Tu avais misé ${stake} sur ${spice}.`,
  ],
  again: ["You can bet it again later.", "Tu pourras le miser de nouveau."],
  staysIn: ["Whoever walks out scores 0.", "Qui claque la porte marque 0 point."],
  gain: [
    (points) => `The strongest bot thinks this was better by about ${count(points, "point")}.`,
    (points) => `Le bot le plus fort pense que c’était mieux d’environ ${count(points, "point")}.`,
  ],

  known: ["What you knew", "Ce que tu savais"],
  named: [(spice) => `${spice}:`, (spice) => `${spice} :`],
  slotSeen: [(slot) => `slot ${slot}`, (slot) => `case ${slot}`],
  slotUnseen: ["slot not seen", "case pas vue"],
  worth: [(value) => `value ${value}.`, (value) => `valeur ${value}.`],
  worthBetween: [
    (least, most) => `value between ${least} and ${most}.`,
    (least, most) => `valeur entre ${least} et ${most}.`,
  ],
  noTokens: ["No token on it.", "Aucun jeton dessus."],
  tokens: [(owners) => `On it: ${owners}.`, (owners) => `Dessus : ${owners}.`],
  tokensOf: [
    (who, tokens) => `${count(tokens, "token")} of ${who}’s`,
    (who, tokens) => `${count(tokens, "jeton")} de ${who}`,
  ],
});

const BIG_TOKEN = 3;

const betOf = ({ state }, { bet }) => state.bets.find(({ id }) => id === bet);
const cardOf = ({ state }, { type, card, choice }) => type === "vote" ? state.vote.offered[choice] : card;

/** The spice that an action is aimed at, if any. */
function spiceOf(view, action) {
  if (action.type === "vote") return priceEvent(cardOf(view, action))?.spice;
  return action.spice ?? betOf(view, action)?.spice;
}

function detailsOf(view, action) {
  const { type, token, slot, spice } = action;
  const [card, bet] = [cardOf(view, action), betOf(view, action)];
  return [
    card && A.card(titleOf(card)),
    token && A.yours(minus(token)),
    bet && type === "trick" && A.toMove,
    bet && (bet.seat === view.you ? A.yours(minus(bet.value)) : A.theirs(nameOf(view, bet.seat))),
    bet && A.placed(THE[bet.spice]),
    spice && (bet ? A.to : A.on)(THE[spice]),
    slot && (card === "swap_slots" ? A.onSlots : A.onSlot)(slot),
  ].filter(Boolean);
}

export const moveInWords = (view, action, isPlayed = false) =>
  `${[VERBS[action.type][isPlayed ? 0 : 1], ...detailsOf(view, action)].join(" ")}.`;

export function Move({ view, action, isPlayed }) {
  const spice = spiceOf(view, action);
  return htm`<p class="move">${spice && htm`<${SpiceArt} spice=${spice} />`}${moveInWords(view, action, isPlayed)}</p>`;
}

/** The token of the seat's own that an action bets or moves, and the spice where it lands. */
function placing(view, action) {
  const bet = betOf(view, action);
  const token = action.token ?? (bet?.seat === view.you && action.spice ? bet.value : null);
  return token && { token, spice: action.spice, origin: bet?.spice };
}

/** From 1, or 0 if the seat could not tell. */
const slotOf = ({ state }, spice) => state.board.indexOf(lastSpice(state) === spice ? null : spice) + 1;

const stakeOn = (view, spice) => estimateSpice(view, spice).stake;

/** Says that one spice is worth more than another only as surely as the view shows it. */
function dearer(view, dear, cheap) {
  const [[least, most], [otherLeast, otherMost]] = [dear, cheap].map((spice) => estimateSpice(view, spice).value);
  if (least > otherMost) return A.surelyDearer(THE[dear], THE[cheap]);
  // A face-down token widens a range without making its low end likely, so both ends must agree.
  const isLikely = most > otherMost && least >= otherLeast;
  return isLikely && A.likelyDearer(THE[dear], THE[cheap]);
}

function whyPlace(view, played, { token, spice, origin }) {
  const { state, you } = view;
  if (token < 0) {
    const isRivals = (bet) => bet.spice === spice && bet.seat !== you && (bet.value === null || bet.value > 0);
    const onlyRivals = !stakeOn(view, spice) && state.bets.some(isRivals);
    return [A.lowers(minus(token), THE[spice]), onlyRivals && A.onlyRivals];
  }
  const other = played?.token > 0 && played.spice !== spice ? played.spice : origin;
  const betsAgain = state.round < ROUNDS || state.bets_due > 1;
  const isBet = played && !played.origin && !origin;
  return [
    other && dearer(view, spice, other),
    isBet && played.token < 0 && A.earns(token),
    isBet && played.token > 0 && token > played.token && estimateSpice(view, spice).value[1] > 0 &&
    A.bigger(token, played.token),
    isBet && token < played.token && betsAgain && A.keeps(played.token),
  ];
}

/** What a card does, and what the seat had on the spice whose price it changes. */
function aboutCard(view, action) {
  const card = cardOf(view, action);
  const spice = (card === "bribe" || priceEvent(card)) && spiceOf(view, action);
  const stake = spice && stakeOn(view, spice);
  return [effectOf(card), stake > 0 && A.myStake(stake, THE[spice])];
}

function whyBetter(view, played, better) {
  const placed = placing(view, better);
  if (placed) return whyPlace(view, placing(view, played), placed);
  if (cardOf(view, better)) return aboutCard(view, better);
  return [better.type === "take_back" && A.again];
}

function objectionsTo(view, played, better) {
  const { token, spice } = placing(view, played) ?? {};
  if (token < 0) return [stakeOn(view, spice) > 0 && A.hurtsMe(minus(token), THE[spice])];
  if (token > 0 && estimateSpice(view, spice).value[1] <= 0) return [A.worthless(THE[spice])];
  if (token >= BIG_TOKEN && better.token < token && !slotOf(view, spice)) return [A.tooSoon(THE[spice])];
  return played.type === "vote" ? aboutCard(view, played) : [played.type === "walk_out" && A.staysIn];
}

function Known({ view, spice }) {
  const { state, you } = view;
  const slot = slotOf(view, spice);
  const [least, most] = estimateSpice(view, spice).value.map(minus);
  const owners = range(view.seats.length).flatMap((seat) => {
    const bets = state.bets.filter((bet) => bet.spice === spice && bet.seat === seat);
    if (seat === you) return bets.map(({ value }) => A.yours(minus(value)));
    return bets.length ? [A.tokensOf(nameOf(view, seat), bets.length)] : [];
  });
  return htm`
    <li>
      <strong>${A.named(titleOf(spice))}</strong> ${slot ? A.slotSeen(slot) : A.slotUnseen}${", "}
      ${least === most ? A.worth(least) : A.worthBetween(least, most)}${" "}
      ${owners.length ? A.tokens(listOf(owners)) : A.noTokens}
    </li>`;
}

export function advise(view, { played, better, gain }) {
  const named = [played, better].flatMap((action) => [betOf(view, action)?.spice, spiceOf(view, action)]);
  const spices = [...new Set(named.filter(Boolean))];
  const fields = ["spice", "slot", "bet", "choice"].filter((field) => field in better);
  return {
    objections: objectionsTo(view, played, better),
    reasons: [...whyBetter(view, played, better), gain > 0 && A.gain(gain)],
    marks: fields.map((field) => `[data-${field}="${better[field]}"]`),
    facts: spices.length > 0 && htm`
      <section class="known">
        <h3>${A.known}</h3>
        <ul>${spices.map((spice) => htm`<${Known} view=${view} spice=${spice} />`)}</ul>
      </section>`,
  };
}
