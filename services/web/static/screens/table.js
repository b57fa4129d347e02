// One table's screens: its waiting room, the game, and what comes after.

import { reconnecting } from "../core/connection.js";
import { recall } from "../core/memory.js";
import { unanswered } from "../core/outbox.js";
import { go, links } from "../core/routes.js";
import { forgetTable, tokensChanged, tokensOf } from "../core/seats.js";
import { Session } from "../core/session.js";
import { hasEnded } from "../core/tables.js";
import { GAMES } from "../games/index.js";
import { Button } from "../ui/controls.js";
import { lazy, useModule } from "../ui/lazy.js";
import { LoadingPage, Page } from "../ui/page.js";
import { tellRefusal } from "../ui/toast.js";
import { htm, useLayoutEffect, useMemo, useRef, useSignal } from "../ui/view.js";
import { T } from "../words/common.js";
import { P } from "../words/play.js";
import { inWords } from "../words/refusals.js";

const loadPlay = () => import("./play.js");
const Play = lazy(loadPlay, "Play", LoadingPage);
const Replay = lazy(() => import("./replay.js"), "Replay", LoadingPage);
const Review = lazy(() => import("../review/index.js"), "Review", LoadingPage);
const Seeking = lazy(() => import("./seeking.js"), "Seeking", LoadingPage);
const WaitingRoom = lazy(() => import("./waiting.js"), "WaitingRoom", LoadingPage);

function useSession(id) {
  // The seeker's screen has its own words for a lost seat.
  const session = useMemo(() => new Session(id, (refusal) => recall(id).seeking || tellRefusal(refusal)), [id]);
  const state = useSignal(session.state);
  useSignal(unanswered);
  useSignal(tokensChanged);
  useLayoutEffect(() => {
    session.open();
    return () => session.close();
  }, [session]);
  return { session, busy: session.isBusy, ...state };
}

function Missing({ id, failure }) {
  const drop = () => {
    forgetTable(id);
    go(links.home);
  };
  return htm`
    <${Page} kind="notice">
      <h1>${P.noTable}</h1>
      <p>${inWords(failure)}</p>
      <a class="button primary" href=${links.home}>${P.backHome}</a>
      ${failure.code === "no_such_game" && tokensOf(id).length > 0 && htm`
        <${Button} class="button bare" onClick=${drop}>${T.forgetTable}<//>`}
    <//>`;
}

export function Table({ route, afterwards }) {
  const table = useSession(route.id);
  const { view, failure } = table;
  const box = GAMES.get(view?.game);
  const isWaiting = view?.status === "waiting";
  // A waiting room needs no board, and fetches it ahead once something happens there.
  const isQuiet = isWaiting && !table.busy && view.version === table.since;
  const { module, error } = useModule(isQuiet ? null : box?.loadBoard);
  // Fetched while the view is on its way, unless the link is to another screen.
  useModule(route.screen === "table" ? loadPlay : null);
  const isOutOfTouch = useSignal(reconnecting);
  const lastWaiting = useRef(null);
  if (failure) return htm`<${Missing} id=${route.id} failure=${failure} />`;
  if (view && !box) return htm`<${Missing} id=${route.id} failure=${{ code: "unknown_game" }} />`;
  if (!view && isOutOfTouch) return htm`<${Page} kind="notice"><p>${P.noAnswerYet}</p><//>`;
  const game = { ...box, ...module };
  if (view && recall(view.id).seeking) return htm`<${Seeking} game=${game} ...${table} />`;
  // The waiting room stays until the board has come, so that a message being typed loses no letter.
  if (isWaiting) lastWaiting.current = table;
  else if (module || error) lastWaiting.current = null;
  if (lastWaiting.current) return htm`<${WaitingRoom} game=${game} ...${lastWaiting.current} />`;
  if (!module) return htm`<${LoadingPage} error=${error} />`;
  if (hasEnded(view) && view.state) {
    if (route.screen === "replay") return htm`<${Replay} game=${game} ended=${view} route=${route} />`;
    if (route.screen === "review" && game.loadReview) {
      return htm`<${Review} game=${game} ended=${view} events=${table.events} route=${route} />`;
    }
    if (route.screen === "report" && game.Report) return htm`<${game.Report} game=${game} view=${view} />`;
  }
  return htm`<${Play} game=${game} afterwards=${afterwards} ...${table} />`;
}
