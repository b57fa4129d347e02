import { go, links } from "../core/routes.js";
import { tellRefusal } from "./toast.js";
import { useState } from "./view.js";

/** Returns whether a table is being made, and a function that runs `make` and goes to the id that it gives. */
export function useOpenTable(onRefusal = (refusal) => tellRefusal(refusal)) {
  const [isBusy, setBusy] = useState(false);
  const openTable = async (make) => {
    if (isBusy) return;
    setBusy(true);
    try {
      go(links.table(await make()));
    } catch (refusal) {
      onRefusal(refusal);
    }
    setBusy(false);
  };
  return [isBusy, openTable];
}
