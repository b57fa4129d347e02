// One table's screens: its waiting room, the game, and what comes after.

import { forget } from "../core/memory.js";
import { go, links } from "../core/routes.js";
import { Session } from "../core/session.js";
import { hasEnded } from "../core/tables.js";
import { GAMES } from "../games/index.js";
import { Chat } from "../table/chat.js";
import { Ending } from "../table/ending.js";
import { TableMenu } from "../table/menu.js";
import { Seats } from "../table/seats.js";
import { Status } from "../table/status.js";
import { Announcer, Latest, Story } from "../table/story.js";
import { Button } from "../ui/controls.js";
import { Page } from "../ui/page.js";
import { tellRefusal } from "../ui/toast.js";
import { htm, useLayoutEffect, useMemo, useSignal } from "../ui/view.js";
import { T } from "../words/common.js";
import { inWords } from "../words/refusals.js";
import { Replay } from "./replay.js";
import { WaitingRoom } from "./waiting.js";

function useSession(id) {
  const session = useMemo(() => {
    const gameOf = () => GAMES.get(session.state.value.view?.game);
    return new Session(id, (refusal) => tellRefusal(refusal, gameOf()));
  }, [id]);
  const state = useSignal(session.state);
  useLayoutEffect(() => {
    session.open();
    return () => session.close();
  }, [session]);
  return { session, ...state };
}

function Missing({ id, failure }) {
  const drop = () => {
    forget(id);
    go(links.home);
  };
  return htm`
    <${Page} kind="notice">
      <h1>${T.noTable}</h1>
      <p>${inWords(failure)}</p>
      <a class="button primary" href=${links.home}>${T.backHome}</a>
      ${failure.code === "no_such_game" && htm`
        <${Button} class="button bare" onClick=${drop}>${T.forgetTable}<//>`}
    <//>`;
}

function Play(table) {
  const { game, view, events, session, busy } = table;
  const isMine = view.waiting_for.includes(view.you);
  return htm`
    <${Page} title=${game.title} alert=${isMine && T.yourTurn} game=${game} kind="table"
      tools=${htm`<${TableMenu} ...${table} />`}>
      <div class="play" data-version=${view.version} aria-busy=${busy}>
        ${hasEnded(view)
          ? htm`<${Ending} ...${table} />`
          : htm`<${Seats} ...${table} /><${Status} ...${table} />`}
        ${view.state && htm`
          <${game.Board} view=${view} events=${events} busy=${busy} act=${session.act}
            isLive=${!hasEnded(view)}
            latest=${!hasEnded(view) && htm`<${Latest} ...${table} />`} />`}
      </div>
      <div class="side"><${Chat} ...${table} /><${Story} ...${table} /></div>
      <${Announcer} ...${table} />
    <//>`;
}

function Screen({ route, table }) {
  const { view, failure } = table;
  const game = GAMES.get(view?.game);
  if (failure) return htm`<${Missing} id=${route.id} failure=${failure} />`;
  if (!view) return htm`<${Page} kind="notice"><h1 class="loading">${T.loading}</h1><//>`;
  if (!game) return htm`<${Missing} id=${route.id} failure=${{ code: "unknown_game" }} />`;
  if (view.status === "waiting") return htm`<${WaitingRoom} game=${game} ...${table} />`;
  if (hasEnded(view) && view.state) {
    if (route.screen === "replay") return htm`<${Replay} game=${game} ended=${view} route=${route} />`;
    if (route.screen === "report" && game.Report) return htm`<${game.Report} game=${game} view=${view} />`;
  }
  return htm`<${Play} game=${game} ...${table} />`;
}

export function Table({ route }) {
  const table = useSession(route.id);
  return htm`
    <${Screen} route=${route} table=${table} />
    <div class="link-place" role="status">
      ${table.reconnecting && htm`<p class="toast">${T.reconnecting}</p>`}
    </div>`;
}
