// A class list's file is read on this device, since it may hold much more than names.

import { analyse } from "../../vendor/chardet.js";

// Below this, chardet only says that the bytes are not impossible.
const SURE = 80;

/** The text of a file as spreadsheets save it, or null if it is not text. */
export function textOf(bytes) {
  const unicode = analyse(bytes).find(({ name, confidence }) => /^UTF-(8|16)/.test(name) && confidence >= SURE);
  const text = new TextDecoder(unicode?.name ?? "windows-1252").decode(bytes);
  return text.includes("\0") || text.startsWith("%PDF") ? null : text;
}
