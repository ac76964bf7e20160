import { byId, element } from "../dom.js";

export const MOST = 100;

export const facts = (...parts) => element("p", { className: "hint" }, parts.filter(Boolean).join(" · "));
export const row = (...children) => element("li", { className: "card" }, ...children);
export const actions = (...controls) => element("div", { className: "actions" }, ...controls);
export const linkTo = (conversation, text, ariaLabel = null) => element("a", { href: `./#conversation=${conversation}`, ariaLabel }, text);

/** Fills a tab's list. After an action, `news` says what happened and takes the focus, since its button has gone. */
export function fill(tab, rows, summary, news) {
  byId(`${tab}-list`).replaceChildren(...rows);
  byId(`${tab}-said`).textContent = [news, summary].filter(Boolean).join("\n");
  if (news) byId(`${tab}-said`).focus();
}
