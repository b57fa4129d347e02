import { signal } from "../core/signal.js";
import { inWords } from "../words/refusals.js";
import { htm, useLayoutEffect, useSignal } from "./view.js";

const SHOWN_MS = 6000;
const message = signal(null);

export const tell = (text) => message.set({ text });
export const tellRefusal = (refusal, game) => tell(inWords(refusal, game));

export function Toast() {
  const shown = useSignal(message);
  useLayoutEffect(() => {
    if (!shown) return;
    // It covers part of the table, so it goes as soon as the player does something else.
    const clear = () => message.value === shown && message.set(null);
    const timer = setTimeout(clear, SHOWN_MS);
    addEventListener("click", clear, true);
    return () => {
      clearTimeout(timer);
      removeEventListener("click", clear, true);
    };
  }, [shown]);
  return htm`<div class="toast-place" role="alert">${shown && htm`<p class="toast">${shown.text}</p>`}</div>`;
}
