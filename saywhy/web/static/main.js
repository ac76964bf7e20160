import { call, fromAddress, get, post } from "./api.js";
import { Conversation } from "./conversation.js";
import { byId, save, whenUsed } from "./dom.js";
import { enter, showDeadEnd, whomToAsk } from "./entry.js";
import { equipOwner, showOwner } from "./owner.js";

const FORMAT_NAMES = { pdf: "PDF", docx: "Word", html: "HTML", txt: "Text" };

let current;

function open(stored, isOwner = true) {
  current?.close();
  const onChange = (shown) => {
    byId("letter-card").hidden = !shown.stored.has_letter;
    if (isOwner) showOwner(shown);
  };
  current = new Conversation(stored, { isReadOnly: isOwner && stored.status !== "open", onChange });
  if (isOwner) history.replaceState(null, "", `#conversation=${stored.id}`);
  byId("layout").hidden = false;
}

async function start(session) {
  const formats = session.letter_formats.filter((format) => format in FORMAT_NAMES);
  byId("question").maxLength = byId("review-message").maxLength = session.longest_message;
  byId("format").replaceChildren(...formats.map((format) => new Option(FORMAT_NAMES[format], format)));
  byId("contact").textContent = whomToAsk(session);
  byId("person-card").hidden = !(session.conversation || session.contact || fromAddress("conversation"));
  if (session.conversation) return open(await get(`conversations/${session.conversation}`), false);
  if (fromAddress("link") !== null) throw Object.assign(new Error("This link isn't valid. Check that all of it was copied."), session);

  equipOwner(session, open);
  const [earlier, row] = [fromAddress("conversation"), fromAddress("row")];
  if (earlier !== null && !/^[0-9a-f]{16}$/.test(earlier)) throw new Error("There is no such conversation.");
  open(await (earlier ? get(`conversations/${earlier}`) : post("conversations", row ? { row: Number(row) } : {})));
}

function catchUp() {
  current?.refresh().catch((error) => [401, 404].includes(error.status) && showDeadEnd(error));
}

async function ask() {
  const box = byId("question");
  const text = box.value.trim();
  if (!text) return;
  box.value = "";
  await current.send({ text }).catch((error) => {
    box.value ||= text;
    throw error;
  });
}

whenUsed(byId("composer"), byId("problem"), ask, { atOnce: true });

whenUsed(byId("letter"), byId("letter-problem"), async () => {
  const format = byId("format").value;
  save(await (await call(`conversations/${current.id}/letter?format=${format}`)).blob(), `letter.${format}`);
});

// Following the anchor would replace the part of the address that holds the link.
whenUsed(byId("skip"), byId("problem"), () => byId("question").focus());
addEventListener("hashchange", () => location.reload());
for (const event of ["focus", "stale"]) addEventListener(event, catchUp);
document.addEventListener("visibilitychange", () => document.hidden || catchUp());
byId("values-card").open = matchMedia("(min-width: 56rem)").matches;

enter(start);
