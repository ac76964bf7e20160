/** Asking a person to review the decision, and hearing what became of it. */
import { post } from "./api.js";
import { byId, day, element, show, whenUsed } from "./dom.js";

let conversation;

export const correctionsOf = (corrections) =>
  element("ul", {}, ...corrections.map(({ label, stated, on_record }) => element("li", {}, `${label}: ${stated}, not ${on_record}`)));

export function showReviews(shown) {
  conversation = shown;
  const { link_expires, reviews } = shown.stored;
  byId("ask-review").hidden = !link_expires || shown.isReadOnly;
  show(byId("until"), link_expires && !shown.isReadOnly && `This link works until ${day(link_expires)}.`);
  byId("reviews").replaceChildren(...reviews.map(told));
}

export function openReview({ stored }) {
  const corrected = stored.case.values.filter((value) => value.corrected);
  const corrections = corrected.map(({ label, present, on_record }) => ({ label, stated: present.text, on_record: on_record.text }));
  const lead = corrections.length
    ? `${corrections.length > 1 ? "These corrections" : "This correction"} will be sent with it:`
    : "If any value that was used is wrong, say which.";
  byId("review-corrections").replaceChildren(element("p", {}, lead), corrections.length ? correctionsOf(corrections) : "");
  show(byId("review-problem"), "");
  byId("review-dialog").showModal();
}

function told({ received, closed, reply, corrections, message }) {
  const sender = byId("sender").textContent;
  const whose = conversation.isReadOnly ? "A request" : "Your request";
  return element(
    "div",
    { className: "review" },
    element("p", {}, element("strong", {}, `${whose} for a review reached ${sender} on ${day(received)}.`)),
    message && element("blockquote", {}, message),
    corrections.length && correctionsOf(corrections),
    element("p", {}, closed ? `It was closed on ${day(closed)}${reply ? ", with this reply:" : "."}` : "It is waiting for a person."),
    reply && element("blockquote", {}, reply),
  );
}

byId("ask-review").onclick = () => openReview(conversation);
byId("review-cancel").onclick = () => byId("review-dialog").close();
whenUsed(byId("review-form"), byId("review-problem"), async () => {
  const request = { message: byId("review-message").value, reply_to: byId("review-reply-to").value };
  conversation.stored.reviews = await post(`conversations/${conversation.id}/reviews`, request);
  byId("review-form").reset();
  byId("review-dialog").close();
  showReviews(conversation);
  byId("reviews").focus();
});
