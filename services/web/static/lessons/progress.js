// Which lessons this browser has finished.

import { device } from "../core/memory.js";

const key = (game) => `lessons.${game.name}`;

export const finishedIn = (game) => device.get(key(game)) ?? [];

export function noteFinished(game, { id }) {
  device.set(key(game), [...new Set([...finishedIn(game), id])]);
}
