// The ten animals, each drawn in a square of 48. Their outlines differ, so none depends on its colour.

import { dot, INK, line, oval, shape } from "../../../ui/drawing.js";
import { htm } from "../../../ui/view.js";

/** The left half of a face, and its mirror image. */
const both = (...half) => htm`<g>${half}</g><g transform="matrix(-1 0 0 1 48 0)">${half}</g>`;

const mane = () =>
  Array.from({ length: 12 }, (_, index) => {
    const angle = index * Math.PI / 6;
    return dot(24 + 16.5 * Math.cos(angle), 24 + 16.5 * Math.sin(angle), 6.2, "#b85a1e");
  });

export const ANIMALS = {
  lion: () => [
    mane(),
    both(dot(14.5, 13.5, 4, "#f2b94b"), dot(14.5, 13.5, 2, "#b85a1e")),
    oval(24, 25, 13.5, 13.5, "#f2b94b"),
    both(dot(18.5, 22, 1.8), dot(21, 30.5, 4.2, "#fff3d6")),
    shape("M20.8 26h6.4L24 30z", INK),
    both(line("M24 29.5c0 3-3 3.5-4.5 2.2")),
  ],
  owl: () => [
    both(line("M19 42v4M16.5 46h5", "#e09a26", 2)),
    shape("M9 3l8 5q7-2 14 0l8-5v24c0 22-30 22-30 0z", "#8a5a3b"),
    oval(24, 34, 9, 9, "#e9cfa6"),
    both(
      shape("M9 22c-6 7-3 16 4 18 2-6 1-13-4-18z", "#5f3b25"),
      dot(17, 18, 7, "#fff8ea"),
      dot(17.5, 18, 3.4),
    ),
    both(dot(18.6, 16.8, 1, "#fff"), line("M19 33l1.7 2 1.7-2", "#8a5a3b", 1.2)),
    shape("M21 23h6l-3 6z", "#e09a26"),
  ],
  turtle: () => [
    line("M11 33v6M28 33v6", "#8fbf5a", 6.5),
    shape("M6 29l-6 5 8 1z", "#8fbf5a"),
    line("M33 31q6 0 7-7", "#8fbf5a", 6),
    oval(41.5, 21.5, 6, 5.2, "#8fbf5a"),
    shape("M4 32c0-29 32-29 32 0z", "#2f7a4d"),
    line("M15 18h10l3 6-3 7H15l-3-7zM15 18l-2-4M25 18l2-4M12 24H6M28 24h6", "#bfe08f", 1.3),
    line("M4.5 32.5h31", "#1f5a38", 3.4),
    dot(42.5, 20, 1.3),
    line("M42.5 24q2 .6 3.5-.8", INK, 1),
  ],
  fox: () => [
    both(shape("M6 2l16 11L6 24z", "#de6420"), shape("M9 8l8 6-8 5z", "#4a2a1a")),
    shape("M24 10c10 0 17 5 22 18L24 45 2 28c5-13 12-18 22-18z", "#de6420"),
    both(shape("M2 28c10-3 18 2 21 16z", "#fde3c4"), oval(16, 25, 1.8, 2.3, INK)),
    oval(24, 42.5, 3.4, 2.8, INK),
  ],
  bee: () => [
    shape("M24 21C8 14 11 1 19 3c5 1 6 10 5 18z", "#a5d3ec"),
    shape("M23 21C22 6 32 1 35 7c2 5-4 11-12 14z", "#c4e3f3"),
    shape("M8 27l-7 3.5 7 3z", INK),
    oval(24, 30, 18, 12.5, "#f5c02c"),
    shape("M12 20.7l5-2.2v23l-5-2.2zM22 17.6h5v24.8h-5z", INK),
    line("M36 20q0-6 4-8M39 22q2-4 6-4"),
    dot(40, 12, 1.6),
    dot(45, 18, 1.6),
    dot(35, 27.5, 1.8),
    line("M33.5 33.5q3 2 5.5-.5"),
  ],
  hippo: () => [
    both(dot(12.5, 8.5, 4.5, "#8d7bb5"), dot(12.5, 8.5, 2.2, "#f0b5c4")),
    oval(24, 20, 14, 13, "#8d7bb5"),
    oval(24, 33, 20, 12.5, "#b3a3d4"),
    both(dot(18, 16, 1.9), oval(16.5, 28, 2, 2.7, "#5b4a85"), shape("M15.5 37.5l4.5 1v4h-4.5z", "#fff")),
    line("M11 35.5q13 6 26 0", "#5b4a85", 1.6),
  ],
  elephant: () => [
    both(
      shape("M17 10C2 0-3 18 3 29c4 7 11 4 14-1z", "#7c90a3"),
      shape("M14 14C5 8 2 19 6 26c2 4 6 3 8 0z", "#eab8bf"),
    ),
    both(line("M18 29q-3 4-2 8", "#d9c08c", 2.6)),
    oval(24, 20, 12.5, 13, "#9db0c0"),
    line("M24 26v12c0 7 9 7 9 1", "#9db0c0", 7),
    both(dot(18.5, 19, 1.8)),
    line("M22 29h4M22 33h4", "#66798b", 1.1),
  ],
  frog: () => [
    both(dot(13, 14, 8, "#58ad3f")),
    oval(24, 29, 22, 14, "#58ad3f"),
    both(dot(13, 14, 5.3, "#fff"), dot(13.6, 14.3, 2.7), dot(8, 30, 2.6, "#f2a58e"), dot(21.5, 24, 0.8)),
    shape("M12 29q12 4 24 0c-3 13-21 13-24 0z", "#27471c"),
    oval(24, 36.4, 5, 2.3, "#ee7f86"),
  ],
  zebra: () => [
    htm`<g stroke=${INK} stroke-width="1.3" stroke-linejoin="round">
      ${both(shape("M17 13C10 12 8 7 8 3c6 0 10 4 11 8z", "#fff"))}
      ${shape("M24 8c17 0 12 16 9 28H15C12 24 7 8 24 8z", "#fff")}
    </g>`,
    shape("M19.5 9l1-7 2 2L24 0l1.5 4 2-2 1 7L24 16z", INK),
    both(
      shape("M12.5 15l8 2.5-8.5 1.5zM13 26l8 2-7 2zM24 18.5l-4 1.5 4 2zM24 24l-3 1 3 2z", INK),
      dot(17, 22.5, 1.8),
    ),
    oval(24, 39, 10.5, 8, "#4a4440"),
    both(oval(20, 39, 1.4, 2, "#d8d0c8")),
  ],
  whale: () => [
    line("M17 14V8M17 9c-1-5-5-5-7-3M17 9c1-5 5-5 7-3", "#62b4e0", 2),
    shape(
      "M1 30c0-17 24-18 31-4 3 5 7 2 7-3-4-1-6-4-6-8 4 0 6 1 7.5 3 1.5-2 4-3 7-3 0 4-1 7-4 8 0 14-9 20-23 20C8 43 1 39 1 30z",
      "#2f6fb5",
    ),
    shape("M1.6 34c8 3 19 3 27 8-11 2.5-24 1-27-8z", "#bfe0f3"),
    shape("M21 34c1 5 5 7 9 6-1-3-3-6-9-6z", "#1f4f87"),
    dot(12, 27.5, 2.6, "#fff"),
    dot(11.7, 27.7, 1.5),
  ],
};
