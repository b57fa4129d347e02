import { language, speak } from "../core/language.js";
import { go, links } from "../core/routes.js";
import { T } from "../words/common.js";
import { Button, Dialog } from "./controls.js";
import { Loading } from "./lazy.js";
import { htm, useLayoutEffect, useState } from "./view.js";

function LanguageSwitch() {
  const [tag, name] = language.value === "en" ? ["fr", "Français"] : ["en", "English"];
  return htm`<${Button} class="button bare" lang=${tag} label=${name} onClick=${() => speak(tag)}>
    ${tag.toUpperCase()}
  <//>`;
}

export function RulesButton({ game, ...look }) {
  const [isOpen, setOpen] = useState(false);
  return htm`
    <${Button} class="button bare" icon="book" label=${T.rules} onClick=${() => setOpen(true)} ...${look}>
      <span>${T.rules}</span>
    <//>
    ${isOpen && htm`
      <${Dialog} wide title=${T.rulesOf(game.title)} onClose=${() => setOpen(false)}>
        ${game.loadLessons && htm`
          <a class="button" href=${links.lessons(game.name)} onClick=${() => setOpen(false)}>${T.takeLessons}</a>`}
        <div class="rules stack" tabindex="0" role="document" aria-label=${T.rules}>
          <${game.Rules} />
          <p class="aside"><${House} /> ${T.houseMeans}</p>
        </div>
      <//>`}`;
}

/** Marks a rule on which the published game is silent. */
export const House = () => htm`<span class="house">${T.house}</span>`;

/** The frame of every screen. `alert` goes before the name of the tab. */
export function Page({ title, alert, game, tools, kind, children }) {
  const name = [alert, title, "Tablée"].filter(Boolean).join(" · ");
  useLayoutEffect(() => {
    document.title = name;
  }, [name]);
  return htm`
    <header class="bar">
      <a class="brand" href=${links.home} aria-label=${T.home}>
        <span class="logo" />
        <span class=${title ? "roomy" : ""}>Tablée</span>
      </a>
      ${title && htm`<h1 class="clip"><bdi>${title}</bdi></h1>`}
      <div class="tools">${game && htm`<${RulesButton} game=${game} />`}<${LanguageSwitch} />${tools}</div>
    </header>
    <main class=${kind} tabindex="-1">${children}</main>`;
}

export const LoadingPage = ({ error }) => htm`<${Page} kind="notice"><${Loading} error=${error} /><//>`;

/** Why a table or a room cannot be shown. `onForget`, if given, removes it from this browser. */
export function ErrorPage({ title, forgetLabel, onForget, children }) {
  const forget = () => {
    onForget();
    go(links.home);
  };
  return htm`
    <${Page} kind="notice">
      <h1>${title}</h1>
      <p>${children}</p>
      <a class="button primary" href=${links.home}>${T.backHome}</a>
      ${onForget && htm`<${Button} class="button bare" onClick=${forget}>${forgetLabel}<//>`}
    <//>`;
}
