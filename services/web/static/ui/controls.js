import { device } from "../core/memory.js";
import { T } from "../words/common.js";
import { Icon } from "./icons.js";
import { focus } from "./motion.js";
import { tell } from "./toast.js";
import { htm, useLayoutEffect, useRef, useState } from "./view.js";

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

export function Dialog({ title, onClose, wide, children }) {
  const dialog = useRef();
  useLayoutEffect(() => {
    const [element, opener] = [dialog.current, document.activeElement];
    element.showModal();
    element.querySelector("[data-first]")?.focus();
    return () => {
      element.close();
      focus(opener);
    };
  }, []);
  return htm`
    <dialog ref=${dialog} class=${wide ? "wide" : ""} aria-label=${title} onCancel=${onClose}
      onClick=${(event) => event.target === dialog.current && onClose()}>
      <div class="dialog-head">
        <h2>${title}</h2>
        <${Button} class="button bare" icon="close" label=${T.close} onClick=${onClose} />
      </div>
      <div class="dialog-body stack">${children}</div>
    </dialog>`;
}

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

/** The player's name, which this device remembers from one table to the next. */
export function useName(required) {
  const [name, setName] = useState(device.get("name") ?? "");
  const change = ({ target }) => {
    setName(target.value);
    device.set("name", target.value);
  };
  const field = htm`
    <label class="field">
      <span>${T.yourName}</span>
      <input value=${name} onInput=${change} maxlength="40" required=${required} pattern=".*\\S.*"
        autocomplete="nickname" enterkeyhint="go" placeholder=${required ? "" : T.guest} />
    </label>`;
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
