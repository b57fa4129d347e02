import { slowRequests } from "../core/api.js";
import { kindOf, unanswered } from "../core/outbox.js";
import { reconnecting } from "../core/connection.js";
import { T } from "../words/common.js";
import { htm, useSignal } from "./view.js";

/** Says, on every screen, that the server is slow or out of reach, and that nothing is lost. */
export function NetworkStatus() {
  const late = useSignal(unanswered).filter((request) => request.isLate).map(kindOf);
  const [isReconnecting, slow] = [useSignal(reconnecting), useSignal(slowRequests)];
  const kept = late.includes("actions") ? T.moveKept : late.includes("say") ? T.messageKept : "";
  return htm`
    <div class="network-status" role="status">
      ${(isReconnecting || slow > 0 || late.length > 0) && htm`
        <p class="toast">${slow && !isReconnecting ? T.slowServer : T.reconnecting} ${kept}</p>`}
    </div>`;
}
