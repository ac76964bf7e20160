// A button may be meant twice, but hardly one that has only just appeared under the finger.
const DOUBLE_TAP_MILLISECONDS = { sameButton: 400, anythingElse: 900 };

export const byId = (id) => document.getElementById(id);

/** Strings among the children become text nodes, so nothing from a person or the data is ever read as HTML. */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

export const forScreenReaders = (text) => element("span", { className: "unseen" }, text);
export const problemLine = () => element("p", { className: "problem", role: "alert" });
export const labelled = (text, control) => element("label", { className: "field" }, element("span", {}, text), control);

/** A date alone is the same everywhere; a time is shown where the reader is. */
export const day = (iso) =>
  new Date(iso).toLocaleDateString("en-GB", { dateStyle: "long", ...(iso.length === 10 && { timeZone: "UTC" }) });
export const moment = (iso) => new Date(iso).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export function save(blob, name) {
  const link = element("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Runs an action when a form is sent or a button is pressed, one at a time, and shows why it failed if it does. */
export function whenUsed(control, problem, action, { atOnce = false } = {}) {
  control.addEventListener(control.tagName === "FORM" ? "submit" : "click", async (event) => {
    event.preventDefault();
    if (control.ariaBusy === "true") return;
    show(problem, "");
    control.ariaBusy = String(!atOnce);
    try {
      await action(event);
    } catch (error) {
      show(problem, error.message);
      problem.scrollIntoView({ block: "nearest" });
    } finally {
      control.ariaBusy = null;
    }
  });
  return control;
}

export const button = (text, problem, action, properties = {}) =>
  whenUsed(element("button", { type: "button", ...properties }, text), problem, action);

export function show(place, message) {
  place.hidden = !message;
  place.textContent = message;
}

// The first tap may have been answered already, and the second would land on whatever took the button's place.
let lastTap = { timeStamp: -Infinity };
addEventListener(
  "click",
  (event) => {
    if (!event.detail) return; // from the keyboard
    const isNear = Math.hypot(event.screenX - lastTap.screenX, event.screenY - lastTap.screenY) < 16;
    const kind = event.target === lastTap.target || lastTap.target?.checkVisibility() ? "sameButton" : "anythingElse";
    if (isNear && event.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MILLISECONDS[kind]) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.target.closest("button:not(#values button)")) {
      lastTap = event;
    }
  },
  { capture: true },
);
