// The view library, and the hooks that every screen shares.

import { tab } from "../core/memory.js";
import { useEffect, useLayoutEffect, useState } from "../vendor/hooks.js";
import template from "../vendor/htm.js";
import { h } from "../vendor/preact.js";

export { useEffect, useLayoutEffect, useMemo, useRef, useState } from "../vendor/hooks.js";
export { render } from "../vendor/preact.js";

export const htm = template.bind(h);

export const classes = (always, sometimes) =>
  [always, ...Object.keys(sometimes).filter((name) => sometimes[name])].join(" ");

export const range = (length, first = 0) => Array.from({ length }, (_, index) => first + index);

/** Sorts by a number, or puts false before true. */
export const by = (rank) => (one, other) => rank(one) - rank(other);

export function useSignal(signal) {
  const [, setValue] = useState(signal.value);
  useLayoutEffect(() => signal.listen(setValue), [signal]);
  return signal.value;
}

/** State that outlives a reload, and starts afresh when its `occasion` changes. */
export function useKept(key, occasion, initial, shelf = tab) {
  const [kept, setKept] = useState(() => shelf.get(key));
  const keep = (value) => {
    shelf.set(key, { occasion, value });
    setKept({ occasion, value });
  };
  return [kept?.occasion === occasion ? kept.value : initial, keep];
}

/** The outcome of `load` as `{value}` or `{error}`. The last one stays while the next is on its way. */
export function useLoaded(load, inputs) {
  const [outcome, setOutcome] = useState({});
  useEffect(() => {
    let isWanted = true;
    load().then((value) => ({ value }), (error) => ({ error })).then((next) => isWanted && setOutcome(next));
    return () => (isWanted = false);
  }, inputs);
  return outcome;
}

/** A number that rises at each interval while the page is in sight. */
export function useTick(milliseconds) {
  const [tick, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || setTick((last) => last + 1), milliseconds);
    return () => clearInterval(timer);
  }, [milliseconds]);
  return tick;
}
