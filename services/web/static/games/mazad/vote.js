import { listOf } from "../../core/language.js";
import { Button, Dialog } from "../../ui/controls.js";
import { Icon } from "../../ui/icons.js";
import { Avatar, nameOf } from "../../ui/people.js";
import { htm, range, useState } from "../../ui/view.js";
import { SpiceArt } from "./art.js";
import { EVENTS, priceEvent } from "./box.js";
import { effectOf, titleOf } from "./cards.js";
import { M, refusals, THE } from "./words.js";

export function EventArt({ card }) {
  const price = priceEvent(card);
  if (!price) return htm`<span class="event-art"><${Icon} name=${EVENTS[card]} /></span>`;
  return htm`
    <span class="event-art">
      <${SpiceArt} spice=${price.spice} /><${Icon} name=${price.change > 0 ? "up" : "down"} />
    </span>`;
}

function Offer({ view, index, choice, busy, act }) {
  const { offered, ballots, confirmed } = view.state.vote;
  const card = offered[index];
  const ballot = { type: "vote", choice: index };
  const voters = range(ballots.length).filter((seat) => ballots[seat] === index);
  const names = voters.map((seat) =>
    confirmed[seat] ? M.hasConfirmed(nameOf(view, seat)) : nameOf(view, seat)
  );
  return htm`
    <${Button} class="offer" data-choice=${index} aria-pressed=${voters.includes(view.you)}
      off=${busy || !choice.allows(ballot)} onClick=${() => act(ballot)}>
      <${EventArt} card=${card} />
      <span class="grow"><strong>${titleOf(card)}</strong><span>${effectOf(card)}</span></span>
      <span class="ballots" role="img" aria-label=${M.votes(voters.length, listOf(names))}>
        ${voters.map((seat) => htm`
          <span key=${seat} class="ballot" data-ballot=${seat}>
            <${Avatar} view=${view} seat=${seat} />${confirmed[seat] && htm`<${Icon} name="check" />`}
          </span>`)}
      </span>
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

function WalkOut({ busy, act }) {
  const [isAsking, setAsking] = useState(false);
  const stay = () => setAsking(false);
  const leave = () => {
    stay();
    act({ type: "walk_out" });
  };
  return htm`
    <${Button} class="button bare" onClick=${() => setAsking(true)}>${M.walkOut}<//>
    ${isAsking && htm`
      <${Dialog} title=${M.walkOutAsk} onClose=${stay}>
        <p>${M.walkOutMeans}</p>
        <div class="row fill">
          <${Button} data-first onClick=${stay}>${M.stay}<//>
          <${Button} class="button danger" off=${busy} onClick=${leave}>${M.walkOutSure}<//>
        </div>
      <//>`}`;
}

export function Vote(props) {
  const { view, choice, isLive, busy, act } = props;
  const { vote, phase, eliminated, round, board } = view.state;
  const takesPart = isLive && phase === "vote" && view.you !== null && !eliminated.includes(view.you) &&
    !view.seats[view.you].away;
  const confirm = { type: "confirm", tally: vote.tally };
  return htm`
    <section class="panel vote" aria-label=${M.theVote}>
      <p class="shown">
        <${SpiceArt} spice=${board[round - 1]} />${M.justShown(round, THE[board[round - 1]])}
      </p>
      <div class="offers">
        ${vote.offered.map((_, index) => htm`<${Offer} index=${index} ...${props} />`)}
      </div>
      <div class="verdict">
        <p class="aside">${outlook(view)}</p>
        ${takesPart && htm`
          <${WalkOut} busy=${busy} act=${act} />
          <${Button} class="button primary" icon="check" off=${busy || !choice.allows(confirm)}
            why=${!busy && (vote.confirmed[view.you] ? refusals.already_confirmed : refusals.ballots_missing)}
            onClick=${() => act(confirm)}>
            ${vote.confirmed[view.you] ? M.confirmed : M.confirm}
          <//>`}
      </div>
    </section>`;
}
