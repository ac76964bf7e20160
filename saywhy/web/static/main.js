import { call, fromAddress, get, keepOwnerToken, post } from "./api.js";
import { Conversation } from "./conversation.js";
import { byId, save, show, whenUsed } from "./dom.js";
import { equipOwner } from "./owner.js";

const FORMAT_NAMES = { pdf: "PDF", docx: "Word", html: "HTML", txt: "Text" };
const MODEL_CHANGED =
  "The model has been updated since this decision was made. " +
  "This page explains what it would decide now, which may differ from what you were told.";

let current;

function open(conversation) {
  current?.close();
  current = new Conversation(conversation);
  if (fromAddress("link") === null) history.replaceState(null, "", `#conversation=${conversation.id}`);
  show(byId("notice"), conversation.model_changed ? MODEL_CHANGED : "");
  byId("layout").hidden = byId("skip").hidden = false;
  byId("link-made").hidden = true;
}

async function start() {
  const session = await get("session");
  const formats = session.letter_formats.filter((format) => format in FORMAT_NAMES);
  byId("sign-in").hidden = true;
  byId("sender").textContent = session.sender ?? "saywhy";
  byId("question").maxLength = session.longest_message;
  byId("format").replaceChildren(...formats.map((format) => new Option(FORMAT_NAMES[format], format)));
  byId("letter-card").hidden = !formats.length;
  byId("contact").textContent = `To reach a person: ${session.contact}`;
  if (session.conversation) return open(await get(`conversations/${session.conversation}`));

  equipOwner(session, () => current, open);
  const earlier = fromAddress("conversation");
  const resumed = earlier && (await get(`conversations/${encodeURIComponent(earlier)}`).catch(unlessGone));
  open(resumed || (await post("conversations", {})));
}

function unlessGone(error) {
  if (![404, 422].includes(error.status)) throw error;
}

whenUsed(byId("composer"), byId("problem"), async () => {
  const box = byId("question");
  const text = box.value.trim();
  if (!text) return;
  box.value = "";
  await current.ask(text).catch((error) => {
    box.value ||= text;
    throw error;
  });
});

whenUsed(byId("letter"), byId("letter-problem"), async () => {
  const format = byId("format").value;
  save(await (await call(`conversations/${current.id}/letter?format=${format}`)).blob(), `letter.${format}`);
});

whenUsed(byId("sign-in"), byId("notice"), () => {
  keepOwnerToken(byId("token").value);
  return start();
});

// Following the anchor would replace the part of the address that holds the link.
whenUsed(byId("skip"), byId("problem"), () => byId("question").focus());
addEventListener("hashchange", () => location.reload());
byId("values-card").open = matchMedia("(min-width: 56rem)").matches;

start().catch((error) => {
  if (error.status === 401 && fromAddress("link") === null) byId("sign-in").hidden = false;
  else show(byId("notice"), error.message);
});
