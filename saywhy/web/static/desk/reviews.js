import { call, get } from "../api.js";
import { byId, counted, day, element, labelled, moment, problemLine, show, whenUsed } from "../dom.js";
import { showOpenReviews } from "../entry.js";
import { named } from "../links.js";
import { titleOf } from "./conversations.js";
import { actions, facts, fill, linkTo, MOST, row } from "./rows.js";

export async function showReviews(news) {
  const closed = byId("closed").checked;
  const [found, session] = await Promise.all([get("reviews", { closed, most: MOST }), get("session")]);
  showOpenReviews(session.open_reviews);
  const open = session.open_reviews ? `${counted(session.open_reviews, "request")} waiting, the oldest first.` : "No request is waiting.";
  fill("reviews", found.map(reviewRow), closed ? `${counted(found.length, "closed request")}, the latest first.` : open, news);
}

function reviewRow({ number, about, received, message, reply_to, corrections, closed, reply }) {
  const corrected = corrections.map(({ label, stated, on_record }) => element("li", {}, `${label}: ${stated}, not ${on_record}`));
  return row(
    element(
      "div",
      { className: "stack" },
      element("h3", {}, titleOf(about)),
      facts(about.decision && `${about.decision}, ${day(about.date)}`, `Received ${moment(received)}`),
      message ? element("blockquote", {}, message) : element("p", {}, "They wrote no message."),
      corrected.length && element("div", {}, "Their corrections:", element("ul", {}, ...corrected)),
      reply_to && element("p", {}, `Reach them at: ${reply_to}`),
      closed && element("p", {}, `Closed ${moment(closed)}${reply ? `, with the reply: ${reply}` : "."}`),
    ),
    actions(linkTo(about.id, "Read the conversation", `Read the conversation: ${named(about)}`)),
    !closed && closing(number, about),
  );
}

function closing(number, about) {
  const [reply, problem] = [element("input", { maxLength: 2000 }), problemLine()];
  const field = labelled("Reply, which their page will show (optional)", reply);
  field.classList.add("wide");
  const form = element("form", { className: "tools" }, field, element("button", {}, "Close the request"), problem);
  return whenUsed(form, problem, async () => {
    await call(`reviews/${number}/close`, "POST", { reply: reply.value });
    await showReviews(`Closed: ${named(about)}.`);
  });
}

byId("closed").onchange = () => showReviews().catch((error) => show(byId("problem"), error.message));
