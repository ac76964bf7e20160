/** The way in to either page: signing in and out, and what is shown where there is no way in. */
import { dropOwnerToken, fromAddress, get, hasOwnerToken, keepOwnerToken, otherWay } from "./api.js";
import { byId, element, labelled, problemLine, whenUsed } from "./dom.js";

export const whomToAsk = ({ sender, contact }) =>
  contact ? `To reach a person${sender ? ` at ${sender}` : ""}: ${contact}` : `Please get in touch with ${sender ?? "whoever sent you here"}.`;

/** Calls `start` with the session, once there is one. */
export async function enter(start) {
  try {
    const session = await get("session");
    byId("sender").textContent = session.sender ?? "saywhy";
    byId("entry").replaceChildren();
    if (session.conversation) otherWay.contact = whomToAsk(session);
    else showOwnersLinks(session);
    await start(session);
  } catch (error) {
    if (error.status === 401 && fromAddress("link") === null) showSignIn(error, start);
    else showDeadEnd(error);
  }
}

export function showDeadEnd(error) {
  const isHolder = fromAddress("link") !== null;
  const isGone = isHolder && error.status === 404;
  if (error.sender) byId("sender").textContent = error.sender;
  document.title = isHolder ? "This link can't be opened" : "This can't be opened";
  byId("layout").hidden = true;
  const card = element(
    "section",
    { className: "card sign-in" },
    element("h1", { tabIndex: -1 }, document.title),
    element("p", { role: "alert" }, isGone ? "The conversation behind this link has been deleted." : error.message),
    isHolder ? element("p", {}, whomToAsk(error)) : element("p", {}, element("a", { href: "desk" }, "Go to the desk")),
  );
  byId("entry").replaceChildren(card);
  card.firstChild.focus();
}

export function showOpenReviews(count) {
  byId("open-reviews").textContent = count ? ` (${count} to review)` : "";
}

function showOwnersLinks(session) {
  byId("owner-links").hidden = false;
  showOpenReviews(session.open_reviews);
  byId("sign-out").hidden = !hasOwnerToken();
  byId("sign-out").onclick = () => {
    dropOwnerToken();
    location.reload();
  };
}

function showSignIn(refusal, start) {
  const token = element("input", { type: "password", autocomplete: "current-password", required: true });
  const problem = problemLine();
  const form = element(
    "form",
    { className: "card sign-in" },
    element("h1", {}, "Open your decision"),
    element("p", {}, "If you received a letter, use the whole of the link in it."),
    element("p", {}, whomToAsk(refusal)),
    element("p", { className: "hint" }, "If you run this service, enter your token."),
    labelled("Owner's token", token),
    problem,
    element("button", { className: "primary" }, "Sign in"),
  );
  whenUsed(form, problem, async () => {
    if (!/^[!-~]+$/.test(token.value.trim())) throw new Error("That token isn't valid.");
    keepOwnerToken(token.value.trim());
    await get("session").catch((error) => {
      dropOwnerToken();
      throw error;
    });
    await enter(start);
  });
  if (refusal.sender) byId("sender").textContent = refusal.sender;
  byId("entry").replaceChildren(form);
}
