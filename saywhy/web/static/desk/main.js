import { byId, show } from "../dom.js";
import { enter } from "../entry.js";
import { showCases } from "./cases.js";
import { showConversations } from "./conversations.js";
import { showQuestions } from "./questions.js";
import { showReviews } from "./reviews.js";

const TABS = { reviews: showReviews, conversations: showConversations, cases: showCases, questions: showQuestions };

function showTab(usual) {
  const wanted = location.hash.slice(1);
  const tab = Object.hasOwn(TABS, wanted) ? wanted : usual;
  for (const link of byId("tabs").children) link.ariaCurrent = link.hash === `#${tab}` ? "page" : null;
  for (const name in TABS) byId(`${name}-tab`).hidden = name !== tab;
  show(byId("problem"), "");
  TABS[tab]().catch((error) => show(byId("problem"), error.message));
}

enter((session) => {
  if (session.conversation) throw new Error("A link opens only its own conversation.");
  const usual = session.open_reviews ? "reviews" : "conversations";
  byId("layout").hidden = false;
  addEventListener("hashchange", () => showTab(usual));
  showTab(usual);
});
