// The time left until a deadline. No clock runs out during an outage, so none counts down then.

import { secondsUntil, serverNow } from "../core/api.js";
import { reconnecting, streamsAway } from "../core/connection.js";
import { texts } from "../core/language.js";
import { unanswered } from "../core/outbox.js";
import { htm, useSignal, useTick } from "./view.js";

// A server that works acts on a deadline well within this.
const OVERDUE_MS = 3000;

const C = texts({
  away: ["The server is away", "Le serveur est absent"],
  offline: ["This device is offline", "Cet appareil est hors ligne"],
});

/** `children` draws a number of seconds. */
export function Countdown({ deadline, children }) {
  useTick(250);
  const hasFailed = useSignal(unanswered).some((each) => each.hasFailed);
  const isAway = [useSignal(reconnecting), useSignal(streamsAway).length > 0, hasFailed].some(Boolean);
  const isOverdue = serverNow() - Date.parse(deadline) > OVERDUE_MS;
  if (!isAway && !isOverdue) return children(secondsUntil(deadline));
  return htm`<span class="badge urgent outage" role="status">${navigator.onLine ? C.away : C.offline}</span>`;
}
