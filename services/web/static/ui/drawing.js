// The strokes that the artwork is made of.

import { htm } from "./view.js";

export const INK = "#2b2118";

export const shape = (d, fill) => htm`<path d=${d} fill=${fill} />`;
export const oval = (x, y, rx, ry, fill) => htm`<ellipse cx=${x} cy=${y} rx=${rx} ry=${ry} fill=${fill} />`;
export const dot = (x, y, radius, fill = INK) => oval(x, y, radius, radius, fill);
export const line = (d, stroke = INK, width = 1.4) =>
  htm`
    <path d=${d} fill="none" stroke=${stroke} stroke-width=${width} stroke-linecap="round"
      stroke-linejoin="round" />`;
