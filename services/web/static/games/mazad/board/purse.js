// What lies behind the player's own stall: tokens and tricks.

import { minus } from "../../../core/language.js";
import { Answer, Button } from "../../../ui/controls.js";
import { Icon } from "../../../ui/icons.js";
import { anchor } from "../../../ui/keyboard.js";
import { classes, htm } from "../../../ui/view.js";
import { T } from "../../../words/common.js";
import { effectOf, titleOf } from "../pieces/cards.js";
import { ROUNDS, TRICKS } from "../pieces/constants.js";
import { TotalPoints } from "../scoring/points.js";
import { M, refusals } from "../words.js";

export const tokenLook = (token) => classes("token", { negative: token < 0 });

export const TrickFace = ({ card }) =>
  htm`<strong><${Icon} name=${TRICKS[card]} />${titleOf(card)}</strong><span>${effectOf(card)}</span>`;

function advice({ state }, { chosen, next, allows }) {
  if (!chosen) {
    if (allows({ type: "trick" })) return M.trickOrToken;
    return state.round === ROUNDS && state.tricks.length ? M.lastRound : M.pickToken;
  }
  if (chosen.type === "bet") {
    return chosen.token < 0
      ? M.pickToSpoil(minus(chosen.token))
      : M.pickToBack(chosen.token);
  }
  if (next === "slot") return chosen.card === "swap_slots" ? M.pickSwap : M.pickSlot;
  if (next === "bet") return chosen.card === "move_rival" ? M.pickRival : M[`pick_${chosen.type}`];
  return next ? M.pickSpice : effectOf(chosen.card);
}

/** Why a trick cannot be played in its holder's own turn. */
function whyNot({ state, you }, card) {
  if (state.round === ROUNDS) return refusals.no_tricks_last_round;
  if (state.effect === "no_tricks") return refusals.no_tricks;
  if (card === "move_own" && !state.bets.some((bet) => bet.seat === you)) return M.noOwnBet;
  if (card === "move_rival" && state.bets.every((bet) => bet.seat === you)) return M.noRivalBet;
  if (card === "extra_bet" && state.tokens.length <= state.bets_due) return refusals.no_spare_token;
  return refusals.trick_after_bet;
}

function Prompt({ view, choice, busy, act }) {
  const { chosen, next, isBegun, allows } = choice;
  if (view.state.vote || !allows({})) return htm`<h2>${M.myStall}</h2>`;
  return htm`
    <p class="advice" role="status">${advice(view, choice)}</p>
    ${chosen && !next && htm`
      <${Answer} class="button primary" off=${busy} onClick=${() => choice.add()}>${M.playIt}<//>`}
    ${isBegun && htm`
      <${Button} class="button bare" icon="undo" label=${T.cancel} onClick=${() => choice.begin(null)} />`}
    ${allows({ type: "pass" }) && htm`
      <${Answer} off=${busy} onClick=${() => act({ type: "pass" })}>${M.pass}<//>`}`;
}

export function Purse(props) {
  const { view, choice, isLive } = props;
  const { tokens, tricks } = view.state;
  /** Of two copies, the first stands for the choice. */
  const item = (part, field, all, index, look, face) => {
    if (!isLive) return htm`<span class=${look}>${face}</span>`;
    const isChosen = choice.chosen?.[field] === part[field];
    // A trick may ask for a token, but never for one of these.
    const mustWait = part.type === "bet" && choice.chosen?.type === "trick";
    const why = mustWait
      ? M.trickFirst
      : part.type === "trick" && choice.allows({ type: "bet" }) && whyNot(view, part.card);
    return htm`
      <${Button} key="${index} ${part[field]}" class=${look} ...${{ [`data-${field}`]: part[field] }}
        off=${mustWait || !choice.allows(part)} why=${why}
        aria-pressed=${isChosen && all.indexOf(part[field]) === index}
        onClick=${() => choice.begin(isChosen ? null : part)}>${face}<//>`;
  };
  return htm`
    <section class=${classes("panel purse", { idle: !choice.allows({ type: "bet" }) })}
      aria-label=${M.myStall} ...${anchor(isLive)}>
      <div class="spread">
        <div class="prompt"><${Prompt} ...${props} /></div>
        <${TotalPoints} view=${view} isMine=${isLive} />
      </div>
      <div class="tokens" role="group" aria-label=${M.tokensLeft}>
        <span class="caption" aria-hidden="true">${M.tokensLeft}</span>
        ${tokens.map((token, index) =>
          item({ type: "bet", token }, "token", tokens, index, tokenLook(token), minus(token)))}
      </div>
      ${tricks.length > 0 && htm`
        <div class="tricks" role="group" aria-label=${M.tricks}>
          ${tricks.map((card, index) =>
            item({ type: "trick", card }, "card", tricks, index, "trick", htm`<${TrickFace} card=${card} />`))}
        </div>`}
    </section>`;
}
