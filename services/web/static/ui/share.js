// Links for other devices, as text and as a QR code.

import { device } from "../core/memory.js";
import { absolute } from "../core/routes.js";
import { T } from "../words/common.js";
import { CopyField } from "./controls.js";
import { useModule } from "./lazy.js";
import { htm, useKept, useState } from "./view.js";

const isLocal = (host) => /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(host);

const loadEncoder = () => import("../vendor/uqr.js");

export function QrCode({ text }) {
  const { module: library } = useModule(loadEncoder);
  const { size, data } = library?.encode(text, { border: 3 }) ?? { size: 1, data: [] };
  const squares = data.flatMap((row, y) => row.map((isDark, x) => isDark ? `M${x} ${y}h1v1h-1z` : ""));
  return htm`
    <svg class="qr" viewBox="0 0 ${size} ${size}" role="img" aria-label=${T.qrCode}>
      <path d=${squares.join("")} />
    </svg>`;
}

/** The origin of an address as people type it, such as `192.168.1.20`. */
function originOf(typed) {
  try {
    const url = new URL(typed.includes("://") ? typed : `http://${typed}`);
    if (!typed.includes("://")) url.port ||= location.port;
    return isLocal(url.hostname) || !url.protocol.startsWith("http") ? null : url.origin;
  } catch {
    return null;
  }
}

/** A link as another device would open it. From `localhost`, that takes the address that the player gave. */
export function publicLink(link) {
  const origin = isLocal(location.hostname) && originOf(device.get("address")?.value.trim() ?? "");
  return absolute(link, origin || location.origin);
}

/** Whether `publicLink` gives links that work on this computer alone. */
export const isOnlyHere = () => isLocal(new URL(publicLink("")).hostname);

/** On `localhost`, asks for the address by which other devices come. */
export function AddressNote({ onChange }) {
  const [address, keep] = useKept("address", "", "", device);
  const change = ({ target }) => {
    keep(target.value);
    onChange(target.value);
  };
  return isLocal(location.hostname) && htm`
    <div class="note stack">
      <p>${isOnlyHere() && htm`<strong>${T.onlyHere}</strong>`} ${T.letOthersIn}</p>
      <code>tablee serve --host 0.0.0.0</code>
      <label class="field">
        <span>${T.networkAddress}</span>
        <input value=${address} onInput=${change} inputmode="url" autocapitalize="none"
          placeholder="192.168.1.20:${location.port || 80}" />
      </label>
    </div>`;
}

export function Share({ label, link }) {
  const [, setAddress] = useState("");
  const url = publicLink(link);
  return htm`
    ${!isOnlyHere() && htm`<${QrCode} text=${url} />`}
    <${CopyField} label=${label} value=${url} />
    <${AddressNote} onChange=${setAddress} />`;
}
