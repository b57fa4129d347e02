// The player's own side of the table: the move being built, the signs and the hand.

import { device } from "../../core/memory.js";
import { Button, Switch } from "../../ui/controls.js";
import { tell } from "../../ui/toast.js";
import { by, classes, htm, useKept } from "../../ui/view.js";
import { Card } from "./card.js";
import { cardsOf, faceOf, isJoker, numberOf, SIGNS } from "./deck.js";
import {
  EMPTY,
  fromAction,
  placesIn,
  takesSign,
  toAction,
  withCard,
  withoutSign,
  withSign,
} from "./draft.js";
import { MoveSum, Sum } from "./sum.js";
import { N } from "./words.js";

/** The easiest move to see: one that spends no joker, with the fewest cards. */
function easiestMove(legal) {
  const cost = (move) => cardsOf(move).length + 10 * cardsOf(move).filter(isJoker).length;
  return legal.filter((move) => move.card || move.cards).sort(by(cost))[0];
}

/** Why a draft cannot be played yet. */
function whatIsMissing(draft) {
  if (!draft.picks.length) return placesIn(draft).length ? N.needsCardAfterJoker : N.needsCard;
  return draft.ops.includes(null) ? N.needsSign : N.needsLastCard;
}

export function useDraft(view) {
  const { round, top, hand, pile } = view.state;
  const occasion = [view.id, view.you, round, top, pile, hand].join();
  const [draft, setDraft] = useKept("draft", occasion, EMPTY);
  const [hinted, setHinted] = useKept("hinted", occasion, []);
  return { draft, setDraft, hinted, setHinted };
}

/** What lies in front of the player: a move that may be challenged, their own draft, or advice. */
export function Tray({ view, isMyMove, draft, setDraft }) {
  const { hand, top, pending, drawn } = view.state;
  if (pending) return htm`<${MoveSum} move=${pending.action} top=${top} />`;
  if (!isMyMove) return null;
  if (!placesIn(draft).length) {
    const orAnimal = faceOf(top) === "symbol" ? "" : N.orAnimal;
    return htm`<p>${drawn ? N.useDrawn : N.howToPlay(numberOf(top), orAnimal)}</p>`;
  }
  const cardsAt = (places) => places.filter((place) => place !== null).map((place) => hand[place]);
  return htm`
    <${Sum} jokers=${cardsAt([draft.joker, draft.replay])} cards=${cardsAt(draft.picks)} ops=${draft.ops}
      top=${top}
      onSign=${(index) => setDraft(withoutSign(draft, index))} />`;
}

function Hints({ view, isMyMove, setDraft, hinted, setHinted }) {
  const [isOn, setOn] = useKept("hints", "", false, device);
  const hint = () => {
    const move = easiestMove(view.legal);
    if (!move) return tell(view.legal[0].type === "draw" ? N.hintDraw : N.hintPass);
    const answer = fromAction(move, view.state.hand);
    setDraft(hinted.length ? answer : EMPTY);
    setHinted(placesIn(answer));
  };
  return htm`
    <div class="spread hints">
      <${Switch} label=${N.hints} value=${isOn} onChange=${setOn} />
      ${isOn && htm`
        <${Button} icon="bulb" off=${!isMyMove}
          onClick=${hint}>${hinted.length ? N.showMe : N.whichCards}<//>`}
    </div>`;
}

function Keys({ view, isMyMove, draft, setDraft }) {
  const { operations, max_cards: maxCards } = view.options;
  return htm`
    <div class="keys" role="group" aria-label=${N.signs}>
      ${Object.keys(SIGNS).filter((op) => operations.includes(op)).map((op) => htm`
        <${Button} label=${N[op]} off=${!isMyMove || !takesSign(draft)}
          why=${isMyMove && !draft.picks.length && N.needsCard}
          onClick=${() => setDraft(withSign(draft, op, maxCards))}>${SIGNS[op]}<//>`)}
      <${Button} class="button bare" icon="undo" label=${N.startAgain}
        off=${!isMyMove || !placesIn(draft).length}
        onClick=${() => setDraft(EMPTY)} />
    </div>`;
}

function Actions({ view, isMyMove, draft, busy, act }) {
  const allows = (type) => view.legal.some((action) => action.type === type);
  // "Pass" takes the place of "Draw", so the second half of a double tap must not count.
  const send = (type, look, text) =>
    htm`<${Button} class=${look} off=${busy || !allows(type)}
      onClick=${({ detail: taps }) => taps > 1 || act({ type })}>${text}<//>`;
  if (allows("challenge")) {
    return htm`<div class="actions even">
      ${send("challenge", "button danger", N.challenge)}${send("accept", "button primary", N.accept)}
    </div>`;
  }
  const move = isMyMove && toAction(draft, view.state.hand);
  return htm`
    <div class="actions">
      ${allows("pass") ? send("pass", "button", N.pass) : send("draw", "button", N.draw)}
      <${Button} class="button primary" off=${busy || !move} why=${isMyMove && !move && whatIsMissing(draft)}
        onClick=${() => act(move)}>${N.play}<//>
    </div>`;
}

export function Hand(props) {
  const { view, isLive, isMyMove, draft, setDraft, hinted } = props;
  const { hand, drawn } = view.state;
  const maxCards = view.options.max_cards;
  const isJudge = view.state.pending && view.legal.length > 0;
  const pick = (place) => {
    const next = withCard(draft, hand, place, maxCards);
    if (next) setDraft(next);
    else tell(N.atMost(maxCards));
  };
  const card = (name, place) => {
    const isDrawn = place === hand.lastIndexOf(drawn);
    const look = classes("held", { drawn: isDrawn, hinted: isMyMove && hinted.includes(place) });
    const face = htm`<${Card} card=${name} />${isDrawn && htm`<span class="tag">${N.justDrawn}</span>`}`;
    if (!isLive) return htm`<span class=${look} data-card=${name}>${face}</span>`;
    return htm`
      <${Button} class=${look} data-card=${name} off=${!isMyMove} onClick=${() => pick(place)}
        aria-pressed=${isMyMove && placesIn(draft).includes(place)}>
        ${face}${isMyMove && hinted.includes(place) && htm`<span class="tag">${N.hint}</span>`}
      <//>`;
  };
  return htm`
    <div class="hand" role="group" aria-label=${N.hand} style=${{ "--held": hand.length }}>
      ${hand.map(card)}
    </div>
    ${isLive && htm`
      <div class="console">${!isJudge && htm`<${Keys} ...${props} />`}<${Actions} ...${props} /></div>
      <${Hints} ...${props} />`}`;
}
