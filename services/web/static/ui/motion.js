import { useLayoutEffect, useRef } from "./view.js";

const FLIGHT_MS = 380;
const STAGGER_MS = 70;

const centre = (element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
};

/** Brings the elements that match `arriving` in from the one that matches `origin`. */
export function fly(arriving, origin) {
  const source = document.querySelector(origin);
  if (!source) return;
  document.querySelectorAll(arriving).forEach((element, index) => {
    const [[fromX, fromY], [toX, toY]] = [centre(source), centre(element)];
    element.animate(
      { translate: [`${fromX - toX}px ${fromY - toY}px`, "0 0"], scale: [0.5, 1], opacity: [0, 1, 1] },
      {
        duration: FLIGHT_MS,
        delay: index * STAGGER_MS,
        easing: "cubic-bezier(.2,.8,.3,1)",
        fill: "backwards",
      },
    );
  });
}

export function pulse(selector) {
  for (const element of document.querySelectorAll(selector)) {
    element.animate({ scale: [1, 1.18, 1] }, { duration: FLIGHT_MS, easing: "ease-out" });
  }
}

export const seatAt = (seat) => `[data-seat="${seat}"]`;

/** Calls `animate` for each event of the latest step, when that step is news. */
export function useMotion(events, animate) {
  const shown = useRef(events.length);
  useLayoutEffect(() => {
    const news = events.slice(shown.current).filter((event) => event.step === events.length);
    shown.current = events.length;
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) news.forEach(animate);
  }, [events.length]);
}
