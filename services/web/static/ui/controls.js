import { device } from "../core/memory.js";
import { T } from "../words/common.js";
import { settling, unsettle } from "./guard.js";
import { Icon } from "./icons.js";
import { focus } from "./keyboard.js";
import { tell } from "./toast.js";
import { htm, useLayoutEffect, useRef, useSignal, useState } from "./view.js";

/** A button that is `off` keeps the keyboard's focus, which a disabled one would drop, and can say `why`. */
export function Button({ off, why, onClick, icon, label, children, ...rest }) {
  const press = (event) => {
    if (!off) return onClick?.(event);
    event.preventDefault();
    if (why) tell(why);
  };
  return htm`
    <button type="button" class="button" aria-disabled=${off ? "true" : null} aria-label=${label}
      title=${label} onClick=${press} ...${rest}>
      ${icon && htm`<${Icon} name=${icon} />`}${children}
    </button>`;
}

/** A button whose effect cannot be taken back. It is off until the screen has settled: see guard.js. */
export function Answer({ off, why, ...rest }) {
  const isSettling = useSignal(settling);
  return htm`
    <${Button} data-answer=${isSettling && !off ? "settling" : ""} off=${off || isSettling} why=${off && why}
      ...${rest} />`;
}

/** Only the player opens one: what the game has to tell is a notice, which takes no keys. */
export function Dialog({ title, onClose, wide, children }) {
  const dialog = useRef();
  useLayoutEffect(() => {
    const [element, opener] = [dialog.current, document.activeElement];
    element.showModal();
    unsettle();
    element.querySelector("[data-first]")?.focus();
    return () => {
      element.close();
      focus(opener);
    };
  }, []);
  return htm`
    <dialog ref=${dialog} class=${wide ? "modal wide" : "modal"} aria-label=${title} onCancel=${onClose}
      onClick=${(event) => event.target === dialog.current && onClose()}>
      <div class="dialog-head">
        <h2>${title}</h2>
        <${Button} class="button bare" icon="close" label=${T.close} onClick=${onClose} />
      </div>
      <div class="dialog-body stack">${children}</div>
    </dialog>`;
}

/** Asks before something that cannot be undone. */
export function Confirm({ title, yes, no = T.cancel, onYes, onClose, children }) {
  const agree = () => {
    onClose();
    onYes();
  };
  return htm`
    <${Dialog} title=${title} onClose=${onClose}>
      <p>${children}</p>
      <div class="row fill">
        <${Answer} data-first onClick=${onClose}>${no}<//>
        <${Answer} class="button danger" onClick=${agree}>${yes}<//>
      </div>
    <//>`;
}

export const TextField = ({ label, value, onChange, ...rest }) =>
  htm`
    <label class="field">
      <span>${label}</span>
      <input value=${value} onInput=${({ target }) => onChange(target.value)} ...${rest} />
    </label>`;

export const NameField = (props) =>
  htm`<${TextField} maxlength="40" pattern=".*\\S.*" enterkeyhint="go" ...${props} />`;

/** `choices` are `[value, label, explanation]`. With `many`, `value` is a list. */
export function Choice({ legend, value, choices, onChange, many }) {
  const isChosen = (each) => many ? value.includes(each) : each === value;
  const toggled = (each) => choices.map(([one]) => one).filter((one) => isChosen(one) !== (one === each));
  const explanation = choices.find(([each]) => each === value)?.[2];
  return htm`
    <fieldset class="choice">
      <legend>${legend}</legend>
      <div class="segments">
        ${choices.map(([each, label]) => htm`
          <label>
            <input type=${many ? "checkbox" : "radio"} name=${legend} checked=${isChosen(each)}
              onChange=${() => onChange(many ? toggled(each) : each)} />
            <span>${label}</span>
          </label>`)}
      </div>
      ${explanation && htm`<p class="aside">${explanation}</p>`}
    </fieldset>`;
}

export function Stepper({ label, value, min, max, onChange }) {
  return htm`
    <div class="stepper" role="group" aria-label=${label}>
      <span>${label}</span>
      <${Button} label=${T.fewer} off=${value <= min} onClick=${() => onChange(value - 1)}>−<//>
      <output>${value}</output>
      <${Button} label=${T.more} off=${value >= max} onClick=${() => onChange(value + 1)}>+<//>
    </div>`;
}

export const Switch = ({ label, value, onChange }) =>
  htm`
    <label class="switch">
      <input type="checkbox" role="switch" checked=${value} onChange=${() => onChange(!value)} />
      <span>${label}</span>
    </label>`;

export const savedName = () => device.get("name")?.trim() || T.guest;

/** The player's name, which this device remembers from one table to the next. */
export function useName(required) {
  const [name, setName] = useState(device.get("name") ?? "");
  const change = (typed) => {
    setName(typed);
    device.set("name", typed);
  };
  const field = htm`
    <${NameField} label=${T.yourName} value=${name} onChange=${change} required=${required}
      autocomplete="nickname" placeholder=${required ? "" : T.guest} />`;
  return [name.trim(), field];
}

export const submitting = (action) => (event) => {
  event.preventDefault();
  action();
};

/** A link to hand on. It is copied from its field, since plain HTTP has no `navigator.clipboard`. */
export function CopyField({ label, value }) {
  const input = useRef();
  const [copied, setCopied] = useState(null);
  const copy = () => {
    input.current.select();
    if (document.execCommand("copy")) setCopied(value);
    else tell(T.copyByHand);
  };
  return htm`
    <div class="copy">
      <input ref=${input} readonly aria-label=${label} value=${value}
        onFocus=${({ target }) => target.select()} />
      <${Button} icon=${copied === value ? "check" : "link"} onClick=${copy} aria-live="polite">
        ${copied === value ? T.copied : T.copy}
      <//>
    </div>`;
}
