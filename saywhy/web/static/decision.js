/** The decision on record. Nothing that is supposed ever takes its place. */
import { addPicture, prose } from "./answers.js";
import { byId, day, element, show } from "./dom.js";

let shown;

export function showDecision({ case: theCase, link_expires, date, reference, notices, reviews }) {
  const { title, decision, grounds, language, summary, supposed, values, id } = theCase;
  const issued = link_expires ? [day(date), reference && `Reference ${reference}`] : [id && `Case ${id}`];
  show(byId("issued"), issued.filter(Boolean).join(" · "));
  const { closed, reply } = reviews.at(-1) ?? {};
  const answered = closed && `The request for a review was closed on ${day(closed)}${reply ? `, with this reply: “${reply}”` : "."}`;
  byId("notices").replaceChildren(...[answered, ...notices].filter(Boolean).map((text) => element("p", { className: "notice" }, text)));
  show(byId("supposed"), supposed && `With ${suppositions(values)}, it would be: ${supposed}. That is only supposing, and changes nothing on record.`);

  const now = JSON.stringify([title, decision, grounds, summary.pictures]);
  if (now === shown) return;
  shown = now;
  document.title = `${title}: ${decision}`;
  byId("decision").lang = byId("summary").lang = language;
  byId("subject").textContent = title;
  byId("outcome").textContent = decision;
  byId("summary").replaceChildren(...prose(grounds, 2));
  byId("summary-picture").replaceChildren();
  for (const path of summary.pictures) addPicture(byId("summary-picture"), path, { narrow: true });
}

function suppositions(values) {
  const corrections = values.filter((value) => value.corrected).length;
  const parts = [
    corrections && (corrections === 1 ? "the correction" : "the corrections"),
    values.some((value) => value.trial) && "the what-if",
  ];
  return parts.filter(Boolean).join(" and ");
}
