// Code that is fetched when it is first shown.

import { readLobby, withRetries } from "../core/api.js";
import { T } from "../words/common.js";
import { htm, useLayoutEffect, useState } from "./view.js";

const RELOAD_DELAY_MS = 3000;

const modules = new Map();

/** `{module}` once `load` has given it, or `{error}`. */
export function useModule(load) {
  const [outcome, setOutcome] = useState({});
  useLayoutEffect(() => {
    if (!load || modules.has(load)) return;
    let isWanted = true;
    load().then((module) => {
      modules.set(load, module);
      setOutcome({});
    }, (error) => {
      setOutcome({ error });
      // A browser remembers a failed import, so only a new page can try again.
      const reload = () => setTimeout(() => isWanted && location.reload(), RELOAD_DELAY_MS);
      withRetries(() => readLobby("limit=1"), () => isWanted).then(reload, reload);
    });
    return () => (isWanted = false);
  }, [load]);
  return { module: modules.get(load), error: outcome.error };
}

/** A `load` for a style sheet. */
export const stylesheet = (href) => () =>
  new Promise((onload, onerror) => {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror });
    document.head.append(link);
  });

export const Loading = ({ error }) =>
  htm`<p class="loading" role="status">${error ? T.reconnecting : T.loading}</p>`;

/** A component that stands for the export `name` of the module that `load` imports. */
export const lazy = (load, name, Waiting = Loading) => (props) => {
  const { module, error } = useModule(load);
  return module ? htm`<${module[name]} ...${props} />` : htm`<${Waiting} error=${error} />`;
};
