import { get } from "../api.js";
import { byId, counted, day, element, moment, problemLine, whenUsed } from "../dom.js";
import { named, revokeAndDelete, STATUSES } from "../links.js";
import { actions, facts, fill, linkTo, MOST, row } from "./rows.js";

export const titleOf = (listed) => named(listed).replace(/^./, (letter) => letter.toUpperCase());

export async function showConversations(news) {
  const wanted = Object.entries({ search: byId("search").value.trim(), date: byId("date").value }).filter(([, text]) => text);
  const found = await get("conversations", { ...Object.fromEntries(wanted), unused: false, most: MOST });
  const none = wanted.length ? "No conversation fits that." : "There are no links or conversations yet.";
  const some = found.length === MOST ? `The ${MOST} used last. Search to find others.` : `${counted(found.length, "conversation")}.`;
  fill("conversations", found.map(conversationRow), found.length ? some : none, news);
}

function conversationRow(listed) {
  const problem = problemLine();
  const done = (action) => showConversations(`${action === "delete" ? "Deleted" : "Revoked"}: ${named(listed)}.`);
  const used = listed.questions ? `${counted(listed.questions, "question")}, last used ${moment(listed.last_used)}` : "No questions";
  return row(
    element(
      "div",
      {},
      element("h3", {}, titleOf(listed), " ", element("span", { className: `status ${listed.status}` }, STATUSES[listed.status])),
      facts(listed.decision, day(listed.date), `Audience: ${listed.audience}`, used),
    ),
    actions(linkTo(listed.id, "Read", `Read: ${named(listed)}`), ...revokeAndDelete(listed, problem, done)),
    problem,
  );
}

whenUsed(byId("conversations-form"), byId("problem"), () => showConversations());
