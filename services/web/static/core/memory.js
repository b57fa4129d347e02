// What this browser remembers. Where storage is forbidden or full, it lasts as long as the page.

const PREFIX = "tablee.";
const TABLE = "table.";

function shelf(area) {
  const unsaved = new Map();
  return {
    get(key) {
      if (unsaved.has(key)) return unsaved.get(key);
      try {
        return JSON.parse(globalThis[area].getItem(PREFIX + key));
      } catch {
        return null;
      }
    },
    set(key, value) {
      try {
        if (value === null) globalThis[area].removeItem(PREFIX + key);
        else globalThis[area].setItem(PREFIX + key, JSON.stringify(value));
        unsaved.delete(key);
      } catch {
        unsaved.set(key, value);
      }
    },
    keys() {
      try {
        const saved = Object.keys(globalThis[area]).filter((key) => key.startsWith(PREFIX));
        return [...new Set([...unsaved.keys(), ...saved.map((key) => key.slice(PREFIX.length))])];
      } catch {
        return [...unsaved.keys()];
      }
    },
  };
}

export const device = shelf("localStorage");
export const tab = shelf("sessionStorage");

/** A table's tokens, its commitment as first seen, and the request that still awaits an answer. */
export const recall = (id) => device.get(TABLE + id) ?? {};
export const remember = (id, facts) => device.set(TABLE + id, { ...recall(id), ...facts });
export const forget = (id) => device.set(TABLE + id, null);

/** The seat held until now is kept as a spare, in case the new token proves wrong. */
export function keepSeat(id, token) {
  const held = recall(id).token;
  if (held !== token) remember(id, { token, spare: held, unanswered: null });
}

/** The tables at which this browser sits or is the host, latest first. */
export function myTables() {
  return device.keys()
    .filter((key) => key.startsWith(TABLE))
    .map((key) => ({ id: key.slice(TABLE.length), ...device.get(key) }))
    .filter((table) => table.game && (table.token || table.hostToken))
    .sort((one, other) => other.createdAt.localeCompare(one.createdAt));
}
