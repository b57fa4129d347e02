import { signal } from "../core/signal.js";
import { inWords } from "../words/refusals.js";
import { htm, useEffect, useSignal } from "./view.js";

const SHOWN_MS = 6000;
const message = signal(null);

export const tell = (text) => message.set({ text });
export const tellRefusal = (refusal, game) => tell(inWords(refusal, game));

export function Toast() {
  const shown = useSignal(message);
  useEffect(() => {
    const timer = shown && setTimeout(() => message.set(null), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  return htm`<div class="toast-place" role="alert">${shown && htm`<p class="toast">${shown.text}</p>`}</div>`;
}
