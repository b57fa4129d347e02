import { listOf } from "../../../core/language.js";
import { Answer, Button, Confirm } from "../../../ui/controls.js";
import { Icon } from "../../../ui/icons.js";
import { anchor } from "../../../ui/keyboard.js";
import { Avatar, nameOf } from "../../../ui/people.js";
import { htm, range, useLayoutEffect, useRef, useState } from "../../../ui/view.js";
import { SpiceArt } from "../pieces/art.js";
import { effectOf, titleOf } from "../pieces/cards.js";
import { EVENTS, priceEvent } from "../pieces/constants.js";
import { M, refusals, THE } from "../words.js";

function EventArt({ card }) {
  const price = priceEvent(card);
  if (!price) return htm`<span class="event-art"><${Icon} name=${EVENTS[card]} /></span>`;
  return htm`
    <span class="event-art">
      <${SpiceArt} spice=${price.spice} /><${Icon} name=${price.change > 0 ? "up" : "down"} />
    </span>`;
}

export const EventFace = ({ card }) =>
  htm`
    <${EventArt} card=${card} />
    <span class="grow"><strong>${titleOf(card)}</strong><span>${effectOf(card)}</span></span>`;

/** Who has voted for the card at `index`. */
export function Ballots({ view, index }) {
  const { ballots, confirmed } = view.state.vote;
  const voters = range(ballots.length).filter((seat) => ballots[seat] === index);
  const names = voters.map((seat) =>
    confirmed[seat] ? M.hasConfirmed(nameOf(view, seat)) : nameOf(view, seat)
  );
  return htm`
    <span class="ballots" role="img" aria-label="${M.votes(voters.length)} ${listOf(names)}">
      ${voters.map((seat) => htm`
        <span key=${seat} class="ballot" data-ballot=${seat}>
          <${Avatar} view=${view} seat=${seat} />${confirmed[seat] && htm`<${Icon} name="check" />`}
        </span>`)}
      ${voters.length > 0 && htm`<small>${M.votes(voters.length)}</small>`}
    </span>`;
}

function Offer({ view, index, choice, busy, act, takesPart }) {
  const { offered, ballots } = view.state.vote;
  const ballot = { type: "vote", choice: index };
  const isMine = ballots[view.you] === index;
  return htm`
    <${Answer} class="offer" data-choice=${index} aria-pressed=${isMine}
      off=${busy || !choice.allows(ballot)} onClick=${() => act(ballot)}
      why=${takesPart && !busy && (isMine ? refusals.same_ballot : refusals.ballot_limit)}>
      <${EventFace} card=${offered[index]} /><${Ballots} view=${view} index=${index} />
    <//>`;
}

/** What the count would give now. */
function outlook({ state, options }) {
  const { offered, ballots } = state.vote;
  const counts = offered.map((_, index) => ballots.filter((ballot) => ballot === index).length);
  const most = Math.max(...counts);
  if (most === 0) return options.majority === "absolute" ? M.absoluteMeans : M.pluralityMeans;
  const leads = options.majority === "absolute"
    ? 2 * most > ballots.length - state.eliminated.length
    : counts.indexOf(most) === counts.lastIndexOf(most);
  return leads ? M.leading(titleOf(offered[counts.indexOf(most)])) : M.noMajority;
}

function WalkOut({ act }) {
  const [isAsking, setAsking] = useState(false);
  return htm`
    <${Button} class="button bare" onClick=${() => setAsking(true)}>${M.walkOut}<//>
    ${isAsking && htm`
      <${Confirm} title=${M.walkOutAsk} yes=${M.walkOutSure} no=${M.stay}
        onYes=${() => act({ type: "walk_out" })} onClose=${() => setAsking(false)}>
        ${M.walkOutMeans}
      <//>`}`;
}

export function Vote(props) {
  const { view, choice, isLive, busy, act } = props;
  const { vote, phase, eliminated, round, board } = view.state;
  const takesPart = isLive && phase === "vote" && view.you !== null && !eliminated.includes(view.you) &&
    !view.seats[view.you].away && !view.paused;
  const confirm = { type: "confirm", tally: vote.tally };
  const gone = eliminated.map((seat) => nameOf(view, seat));
  const panel = useRef();
  useLayoutEffect(() => {
    if (isLive) panel.current.scrollIntoView({ block: "nearest" });
  }, []);
  return htm`
    <section ref=${panel} class="panel vote" aria-label=${M.theVote} ...${anchor(isLive)}>
      <p class="shown">
        <${SpiceArt} spice=${board[round - 1]} />${M.justShown(round, THE[board[round - 1]])}
      </p>
      <div class="offers">
        ${vote.offered.map((_, index) => htm`<${Offer} index=${index} ...${props} takesPart=${takesPart} />`)}
      </div>
      <div class="verdict">
        <p class="aside">
          ${gone.length > 0 && htm`<strong>${M.whoLeft(listOf(gone), gone.length)}</strong>`} ${outlook(view)}
        </p>
        ${takesPart && htm`
          <${WalkOut} act=${act} />
          <${Answer} class="button primary" icon="check" off=${busy || !choice.allows(confirm)}
            why=${!busy && (vote.confirmed[view.you] ? refusals.already_confirmed : refusals.ballots_missing)}
            onClick=${() => act(confirm)}>
            ${vote.confirmed[view.you] ? M.confirmed : M.confirm}
          <//>`}
      </div>
    </section>`;
}
