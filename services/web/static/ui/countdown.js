// The time left until a deadline. No clock runs out during an outage, so none counts down then.

import { refusesWrites, secondsUntil, serverNow, sleep } from "../core/api.js";
import { reconnecting } from "../core/connection.js";
import { texts } from "../core/language.js";
import { unanswered } from "../core/outbox.js";
import { htm, useEffect, useHidden, useSignal, useState, useTick } from "./view.js";

const HOUR_SECONDS = 3600;
const PROBE_MS = { usual: 5000, slow: 60_000 };
// A server that works acts on a deadline well within this.
const OVERDUE_MS = 3000;

const C = texts({
  away: ["The server is away", "Le serveur est absent"],
  offline: ["This device is offline", "Cet appareil est hors ligne"],
});

/** Reads and streams go on while writes fail, so a page that sends nothing has to ask. */
function useProbe(deadline, isWanted) {
  const [isRefusing, setRefusing] = useState(false);
  useEffect(() => {
    let isOn = isWanted;
    (async () => {
      for (let refuses = false; isOn;) {
        await sleep(PROBE_MS[!refuses && secondsUntil(deadline) > HOUR_SECONDS ? "slow" : "usual"]);
        refuses = isOn && await refusesWrites();
        if (isOn) setRefusing(refuses);
      }
    })();
    return () => {
      isOn = false;
      setRefusing(false);
    };
  }, [deadline, isWanted]);
  return isRefusing;
}

/** `children` draws a number of seconds. */
export function Countdown({ deadline, children }) {
  useTick(250);
  const isCutOff = [useSignal(reconnecting), ...useSignal(unanswered).map((each) => each.hasFailed)].some(Boolean);
  const isRefusing = useProbe(deadline, !useHidden() && !isCutOff);
  const isOverdue = serverNow() - Date.parse(deadline) > OVERDUE_MS;
  if (!isCutOff && !isRefusing && !isOverdue) return children(secondsUntil(deadline));
  return htm`<span class="badge urgent outage" role="status">${navigator.onLine ? C.away : C.offline}</span>`;
}
