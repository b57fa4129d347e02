// A game's lessons, in their order.

import { links } from "../core/routes.js";
import { QuickGame } from "../screens/home.js";
import { Button } from "../ui/controls.js";
import { Icon } from "../ui/icons.js";
import { Page } from "../ui/page.js";
import { classes, htm, useState } from "../ui/view.js";
import { T } from "../words/common.js";
import { finishedIn } from "./progress.js";
import { inLanguage, L } from "./words.js";

export function PlayBots({ game, isPrimary }) {
  const [isAsking, setAsking] = useState(false);
  return htm`
    <${Button} class=${classes("button", { primary: isPrimary })} icon="play" onClick=${() => setAsking(true)}>
      ${L.playBot}
    <//>
    ${isAsking && htm`<${QuickGame} game=${game} onClose=${() => setAsking(false)} />`}`;
}

export function LessonList({ game, course }) {
  const finished = finishedIn(game);
  const due = course.lessons.find(({ id }) => !finished.includes(id));
  const entry = (lesson, index) => {
    const isFinished = finished.includes(lesson.id);
    return htm`
      <li>
        <a class="table-link" href=${links.lessons(game.name, lesson.id)}>
          ${isFinished
            ? htm`<span class="ordinal finished" role="img" aria-label=${L.isDone}><${Icon} name="check" /></span>`
            : htm`<span class="ordinal">${index + 1}</span>`}
          <span class="grow">
            <strong>${inLanguage(lesson.title)}</strong><span class="aside">${inLanguage(lesson.about)}</span>
            ${lesson === due && htm`<span class="badge urgent">${index ? L.upNext : L.startHere}</span>`}
          </span>
          <${Icon} name="next" />
        </a>
      </li>`;
  };
  return htm`
    <${Page} title=${game.title} game=${game} kind="course stack">
      <div class="cover ${game.name}" aria-hidden="true"><${game.Cover} /></div>
      <h2>${T.lessons}</h2>
      <p>${L.howItGoes}</p>
      <ol class="panel list">${course.lessons.map(entry)}</ol>
      <${PlayBots} game=${game} isPrimary=${!due} />
    <//>`;
}
