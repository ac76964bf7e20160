/** What the owner can do to a link, on either page. */
import { call } from "./api.js";
import { button, day } from "./dom.js";

export const STATUSES = { open: "No link", issued: "Link works", held: "Held", revoked: "Revoked", expired: "Expired", channel: "Rasa" };

export const named = ({ name, reference, case_id, date }) =>
  [name, reference && `reference ${reference}`, case_id && `case ${case_id}`].filter(Boolean).join(", ") || `the case of ${day(date)}`;

/** Buttons that revoke and delete. Each asks first, naming what it is about, and then calls `done`. */
export function revokeAndDelete(listed, problem, done) {
  const act = (text, question, route, method) => {
    const action = async () => {
      if (!confirm(question)) return;
      await call(route, method);
      await done(method === "DELETE" ? "delete" : "revoke");
    };
    return button(text, problem, action, { className: "quiet", ariaLabel: `${text}: ${named(listed)}` });
  };
  const route = `conversations/${listed.id}`;
  const hasLink = ["issued", "held"].includes(listed.status);
  const lost = listed.link_expires ? " Its link, its letter and any request for review go with it." : "";
  return [
    hasLink && act("Revoke", `Stop the link for ${named(listed)} from working, for good?`, `${route}/revoke`, "POST"),
    act(listed.status === "open" ? "Delete your own chat" : "Delete", `Delete the conversation about ${named(listed)}, for good?${lost}`, route, "DELETE"),
  ].filter(Boolean);
}
