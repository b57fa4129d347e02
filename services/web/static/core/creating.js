// Requests that make something new, which a server may allow only with its create key.

import { post, randomKey, withRetries } from "./api.js";
import { device, tab } from "./memory.js";
import { sha256 } from "./sha256.js";
import { signal } from "./signal.js";

/**
 * While the key is asked for: `{problem, answer}`. `problem` is null, `wrong` or `outdated`.
 * `answer` takes the key, or null to give up, and is itself null while a key is being tried.
 */
export const keyQuestion = signal(null);

const FITS_A_HEADER = /^[ -~]{1,1000}$/;

async function askForKey(problem) {
  const key = await new Promise((answer) => keyQuestion.set({ problem, answer }));
  if (key !== null && !FITS_A_HEADER.test(key)) return askForKey("wrong");
  keyQuestion.set({ problem: null, answer: null });
  return key;
}

/** Calls `send` with the headers that carry the key, and asks for a key for as long as it is refused. */
async function withCreateKey(send) {
  let key = device.get("key");
  try {
    for (let isTyped = false;; isTyped = true) {
      try {
        const answer = await send(key ? { "Tablee-Key": key } : {});
        if (isTyped) device.set("key", key);
        return answer;
      } catch (refusal) {
        if (refusal.code !== "key_required") throw refusal;
        device.set("key", null);
        key = await askForKey(isTyped ? "wrong" : key && "outdated");
        if (key === null) throw refusal;
      }
    }
  } finally {
    keyQuestion.set(null);
  }
}

/**
 * Posts a request as `post` takes it, and gives the answer. With `addsEntropy`, the body gains some.
 * The idempotency key is kept until an answer comes, so that another tap finds what the first one made.
 */
export async function create({ path, body: form, addsEntropy = false, ...rest }) {
  // The form may hold names, which must not outlive an erasure.
  const asked = String(sha256(new TextEncoder().encode(JSON.stringify([path, form]))));
  const earlier = tab.get("creation");
  const { key, entropy } = earlier?.asked === asked ? earlier : { key: randomKey(), entropy: randomKey() };
  const body = addsEntropy ? { ...form, entropy } : form;
  tab.set("creation", { asked, key, entropy });
  try {
    const answer = await withCreateKey((headers) =>
      withRetries(() => post({ ...rest, path, body, key, headers }))
    );
    tab.set("creation", null);
    return answer;
  } catch (refusal) {
    if (!refusal.isPassing) tab.set("creation", null);
    throw refusal;
  }
}
