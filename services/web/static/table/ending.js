// The result of a game, and what can be done next.

import { get, insist, readLog } from "../core/api.js";
import { isFair } from "../core/fairness.js";
import { count, listOf } from "../core/language.js";
import { recall } from "../core/memory.js";
import { go, links } from "../core/routes.js";
import { askRematch } from "../core/tables.js";
import { Button } from "../ui/controls.js";
import { Icon } from "../ui/icons.js";
import { nameOf, Person } from "../ui/people.js";
import { tellRefusal } from "../ui/toast.js";
import { htm, range, useLayoutEffect, useLoaded, useRef, useTick } from "../ui/view.js";
import { T } from "../words/common.js";
import { inWords } from "../words/refusals.js";

const REMATCH_POLL_MS = 3000;

export function Standings({ view, scores, winners, remark = (_seat) => "" }) {
  const wins = (seat) => winners.includes(seat);
  const order = range(scores.length).sort((one, other) =>
    wins(other) - wins(one) || scores[other] - scores[one]
  );
  return htm`
    <ol class="standings">
      ${order.map((seat) => htm`
        <li class=${wins(seat) ? "winner" : ""}>
          <${Person} view=${view} seat=${seat} />
          ${wins(seat) && htm`<${Icon} name="trophy" />`}
          ${remark(seat) && htm`<span class="badge">${remark(seat)}</span>`}
          <strong>${count(scores[seat], "point")}</strong>
        </li>`)}
    </ol>`;
}

function Rematch({ view }) {
  const tick = useTick(REMATCH_POLL_MS);
  const { value } = useLoaded(() => get(`games/${view.id}/rematch`, recall(view.id).token), [tick]);
  const others = value?.asked.filter((seat) => seat !== view.you) ?? [];
  const ask = () => askRematch(view.id).then((id) => go(links.table(id)), tellRefusal);
  return htm`
    <p class="asked" role="status">
      ${others.length > 0 && T.wantRematch(listOf(others.map((seat) => nameOf(view, seat))), others.length)}
    </p>
    <${Button} class="button primary large" icon="undo" onClick=${ask}>${T.rematch}<//>`;
}

function Fairness({ game, view }) {
  const commitment = recall(view.id).commitment ?? view.fairness.commitment;
  const check = async () => isFair(game, await insist(() => readLog(view.id)), commitment);
  const { value: isSound, error } = useLoaded(check, [view.id]);
  if (error) return htm`<p class="aside">${T.dealUnchecked} ${inWords(error)}</p>`;
  if (isSound === undefined) return htm`<p class="fairness">${T.checkingDeal}</p>`;
  return htm`
    <details class=${isSound ? "fairness" : "fairness note"}>
      <summary>
        <${Icon} name=${isSound ? "check" : "close"} /> ${isSound ? T.dealFair : T.dealUnfair}
      </summary>
      <p class="aside">${T.fairnessMeans}</p>
      <p class="aside">${T.commitment} <code>${commitment}</code></p>
      <p class="aside">${T.secret} <code>${view.fairness.secret}</code></p>
    </details>`;
}

function verdict(view) {
  if (!view.result) return T.wasAbandoned;
  const { winners } = view.result;
  if (winners.length === 1 && winners[0] === view.you) return T.youWin;
  return T.wins(listOf(winners.map((seat) => nameOf(view, seat))), winners.length);
}

export function Ending({ game, view, since }) {
  const heading = useRef();
  useLayoutEffect(() => {
    if (view.version <= since) return;
    heading.current.focus();
    scrollTo(0, 0);
  }, []);
  return htm`
    <section class="panel ending stack">
      <h2 ref=${heading} tabindex="-1">
        ${view.result && htm`<span class="laurel"><${Icon} name="trophy" /></span>`}${verdict(view)}
      </h2>
      ${view.result && htm`<${game.Scores ?? Standings} view=${view} ...${view.result} />`}
      ${view.you !== null && htm`<${Rematch} view=${view} />`}
      <div class="row fill">
        ${view.state && htm`
          <a class="button" href=${links.replay(view.id, null, view.you)}>
            <${Icon} name="play" />${T.replay}
          </a>`}
        ${view.state && game.Report && htm`
          <a class="button" href=${links.report(view.id)}><${Icon} name="book" />${game.words.report}</a>`}
        <a class="button" href="v1/games/${view.id}/log" download="${game.name}-${view.id}.jsonl">
          <${Icon} name="download" />${T.downloadLog}
        </a>
      </div>
      ${view.state && htm`<${Fairness} game=${game} view=${view} />`}
    </section>`;
}
