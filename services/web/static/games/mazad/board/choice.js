// An action while it is being put together, one tap at a time. The view's `legal` says what may come next.

import { useKept } from "../../../ui/view.js";

const TARGETS = ["slot", "bet", "spice"];

const fits = (action, part) => Object.entries(part).every(([field, value]) => action[field] === value);

export function useChoice({ view, isLive, busy, act }) {
  const { state } = view;
  const legal = isLive ? view.legal : [];
  const occasion = [view.id, view.you, state.round, state.phase, state.turn, state.tokens, state.tricks].join();
  const [kept, setChosen] = useKept("choice", occasion, null);
  // An event card leaves only its targets to choose.
  const answer = state.phase === "event" && legal.length > 1 ? { type: legal[0].type } : null;
  const chosen = kept && legal.some((action) => fits(action, kept)) ? kept : answer;
  const options = chosen ? legal.filter((action) => fits(action, chosen)) : [];
  const missing = (part) => TARGETS.find((field) => field in options[0] && !(field in part));
  const next = chosen && missing(chosen);
  return {
    chosen,
    /** The kind of target to tap now. */
    next,
    /** Whether there is a tap to take back. */
    isBegun: chosen !== answer,
    allows: (part) => legal.some((action) => fits(action, part)),
    offers: (field, value) => field === next && options.some((action) => action[field] === value),
    begin: setChosen,
    async add(target = {}) {
      const part = { ...chosen, ...target };
      if (missing(part)) setChosen(part);
      else if (!busy && await act(part)) setChosen(null);
    },
  };
}
