import { lazy } from "../../ui/lazy.js";
import { LoadingPage } from "../../ui/page.js";
import { htm } from "../../ui/view.js";
import { Cards } from "./pieces/card.js";
import { fitOptions, QuickOptions, summary, usualOptions } from "./setup/options.js";
import { N, refusals } from "./words.js";

export const nambarz = {
  name: "nambarz",
  title: "Nambarz",
  seats: [2, 12],
  usualSeats: 2,
  botDelayMs: 1200,
  hasHints: true,
  Cover: () => htm`<${Cards} cards=${["7-fox", "4-symbol", "3-bee", "change-any", "10-whale"]} />`,
  words: N,
  refusals,
  usualOptions,
  fitOptions,
  Options: lazy(() => import("./setup/form.js"), "Options"),
  QuickOptions,
  summary,
  Rules: lazy(() => import("./learning/rules.js"), "Rules"),
  Report: lazy(() => import("./learning/report.js"), "Report", LoadingPage),
  loadDeal: () => import("./deal.js"),
  loadLessons: () => import("./learning/course.js"),
  loadReview: () => import("./learning/review.js"),
  loadBoard: () => import("./board/playing.js"),
};
