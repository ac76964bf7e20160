import { get } from "../api.js";
import { byId, counted, element, whenUsed } from "../dom.js";
import { named } from "../links.js";
import { actions, facts, fill, linkTo, row } from "./rows.js";

const DETAILS_SHOWN = 4;

export async function showCases() {
  const search = byId("case").value.trim();
  if (!search) return fill("cases", [], "");
  const [found, talked] = await Promise.all([get("cases", { search }), get("conversations", { search, unused: false })]);
  // A letter may have been sent for a case that isn't in the reference data.
  const links = talked.filter((each) => each.link_expires);
  const summary = `${found.length ? counted(found.length, "case") : "No case"} in the reference data`;
  fill("cases", [...found.map(caseRow), ...links.map(linkRow)], `${summary}${links.length ? `, and ${counted(links.length, "link")}` : ""}.`);
}

function caseRow({ id, row: position, details, decision }) {
  const shown = Object.entries(details).filter(([, text]) => text).slice(0, DETAILS_SHOWN);
  return row(
    element("div", {}, element("h3", {}, `Case ${id}`), facts(`Today: ${decision}`, ...shown.map((pair) => pair.join(": ")))),
    actions(element("a", { href: `./#row=${position}`, ariaLabel: `Ask about case ${id}` }, "Ask about case")),
  );
}

const linkRow = (listed) =>
  row(
    element("div", {}, element("h3", {}, `Link for ${named(listed)}`), facts(listed.decision && `Issued: ${listed.decision}`)),
    actions(linkTo(listed.id, "Read", `Read: ${named(listed)}`)),
  );

whenUsed(byId("cases-form"), byId("problem"), showCases);
