// Asking for a review until a worker has made it.

import { fetchBody, jsonWith, sleep } from "../core/api.js";
import { useLayoutEffect, useLoaded, useRef, useState } from "../ui/view.js";

const USUAL_WAIT_SECONDS = 2;
const SLOW_SECONDS = 8;

async function answerIn(response) {
  if (response.status !== 202) return { review: await jsonWith("moments")(response) };
  return { seconds: Math.max(1, Number(response.headers.get("Retry-After")) || USUAL_WAIT_SECONDS) };
}

/** `{review}` or `{error}`, and until then whether the wait `isSlow`. */
export function useReview(id, seat, token) {
  const [isSlow, setSlow] = useState(false);
  const isWanted = useRef(true);
  useLayoutEffect(() => () => (isWanted.current = false), []);
  const { value: review, error } = useLoaded(async () => {
    for (let waited = 0; isWanted.current;) {
      const { review, seconds } = await fetchBody(`games/${id}/review?seat=${seat}`, { token }, answerIn);
      if (review) return review;
      setSlow((waited += seconds) > SLOW_SECONDS);
      await sleep(seconds * 1000);
    }
  }, []);
  return { review, error, isSlow };
}
