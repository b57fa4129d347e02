// What this browser remembers. Where storage is forbidden or full, it lasts as long as the tab.

const PREFIX = "tablee.";
const TABLE = "table.";

function storage(area) {
  const unsaved = new Map(history.state?.[area]);
  let listed = null;
  /** Listing is slow, and a list of 500 games asks a thousand times in a row. */
  function storedKeys() {
    if (listed) return listed;
    queueMicrotask(() => (listed = null));
    try {
      listed = new Set(Object.keys(globalThis[area]));
    } catch {
      // Storage is forbidden, so `unsaved` has everything.
      listed = new Set();
    }
    for (const key of unsaved.keys()) listed.add(PREFIX + key);
    return listed;
  }
  return {
    unsaved,
    get(key) {
      if (unsaved.has(key)) return unsaved.get(key);
      try {
        return JSON.parse(globalThis[area].getItem(PREFIX + key));
      } catch {
        return null;
      }
    },
    set(key, value) {
      unsaved.delete(key);
      listed?.[value === null ? "delete" : "add"](PREFIX + key);
      try {
        if (value === null) globalThis[area].removeItem(PREFIX + key);
        else globalThis[area].setItem(PREFIX + key, JSON.stringify(value));
      } catch {
        if (value !== null) unsaved.set(key, value);
      }
    },
    /** The rest of each key that begins with `start`. */
    keys(start) {
      const prefix = PREFIX + start;
      return [...storedKeys()].filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
    },
  };
}

export const device = storage("localStorage");
export const tab = storage("sessionStorage");

/** The tab's history outlives a reload, and needs no permission. Safari limits how often it is written. */
export function keepUnsaved() {
  if (!device.unsaved.size && !history.state) return;
  // An erasure cannot reach the history's earlier entries.
  const kept = ({ unsaved }) => [...unsaved].filter(([key]) => key !== "name" && key !== "chat");
  history.replaceState({ localStorage: kept(device), sessionStorage: kept(tab) }, "");
}
addEventListener("hashchange", keepUnsaved);

/** Empties the forms that would offer a name, or a message for this table, again. */
export function forgetTyped(id) {
  device.set("name", null);
  if (tab.get("chat")?.occasion.startsWith(id)) tab.set("chat", null);
}

/** A table's game, status and commitment as first seen. Names and titles can be erased, so none is kept. */
export const recall = (id) => device.get(TABLE + id) ?? {};
export const remember = (id, facts) => device.set(TABLE + id, { ...recall(id), ...facts });
export const knownTables = () => device.keys(TABLE);
export const forget = (id) => device.set(TABLE + id, null);
