/** The owner's bar above a conversation: a case and an audience to talk about, or a link to look after. */
import { call, get, post } from "./api.js";
import { byId, day, element, moment, show, whenUsed } from "./dom.js";
import { named, revokeAndDelete, STATUSES } from "./links.js";

const problem = byId("owner-problem");
let current, linked;

/** `open` shows another conversation. */
export function equipOwner({ audiences }, open) {
  byId("owner-bar").hidden = false;
  byId("audience").replaceChildren(...audiences.map((name) => new Option(name, name)));

  whenUsed(byId("chooser"), problem, async () => {
    const [wanted, audience] = [byId("case").value.trim(), byId("audience").value];
    if (!wanted || wanted === current.stored.case.id) {
      if (audience !== current.stored.case.audience) await current.send({ audience });
      return;
    }
    const found = await get("cases", { search: wanted });
    const one = found.find(({ id, row }) => id.toLowerCase() === wanted.toLowerCase() || `${row}` === wanted);
    if (!one && found.length !== 1) {
      throw new Error(found.length ? `Several cases fit “${wanted}”. Find the right one at the desk.` : `There is no case “${wanted}”.`);
    }
    open(await post("conversations", { row: (one ?? found[0]).row, audience }));
  });

  whenUsed(byId("make-link"), problem, async () => {
    const { row, on_record, audience } = current.stored.case;
    const link = await post("links", { ...(row === null ? { case: on_record } : { row }), audience });
    const about = link.case_id === null ? "the case shown here" : `case ${link.case_id}`;
    const held = link.held ? " Its letter is held, so it shows no result until you release it." : "";
    byId("link-label").textContent =
      `Link to ${about}, for the audience “${link.audience}”. Anyone who has it can use it until ${day(link.expires)}.${held}`;
    byId("link-read").href = `#conversation=${link.conversation}`;
    byId("link-made").hidden = false;
    linked = subjectOf(current);
    byId("link").value = link.url;
    byId("link").focus();
    byId("link").select();
  });

  whenUsed(byId("release"), problem, async () => {
    await call(`conversations/${current.id}/release`, "POST", { by: byId("release-by").value, note: byId("release-note").value });
    await current.refresh();
    byId("about-link").focus();
  });
}

export function showOwner(conversation) {
  current = conversation;
  const { stored } = conversation;
  const listed = { ...stored, case_id: stored.case.id };
  byId("chooser").hidden = byId("make-link").hidden = conversation.isReadOnly;
  byId("link-made").hidden ||= linked !== subjectOf(conversation);
  if (![...byId("audience").options].some((option) => option.value === stored.case.audience)) {
    byId("audience").append(new Option(stored.case.audience));
  }
  byId("audience").value = stored.case.audience;
  byId("case").value = stored.case.id ?? "";
  show(byId("about-link"), conversation.isReadOnly && aboutLink(listed));
  showHold(stored);
  const done = (action) => (action === "delete" ? location.assign("desk#conversations") : conversation.refresh());
  byId("owner-actions").replaceChildren(...revokeAndDelete(listed, problem, done));
}

const subjectOf = ({ id, stored }) => JSON.stringify([id, stored.case.on_record, stored.case.audience]);

function aboutLink(listed) {
  if (listed.status === "channel") return `You are reading saywhy's part of a conversation through Rasa: ${named(listed)}.`;
  const state = listed.status === "issued" ? `It works until ${day(listed.link_expires)}` : `Status: ${STATUSES[listed.status].toLowerCase()}`;
  return `You are reading the link for ${named(listed)}, with the audience “${listed.case.audience}”. ${state}. Its holder can't tell that you are.`;
}

function showHold({ hold }) {
  byId("hold").hidden = !hold;
  if (!hold) return;
  const { causes, released, in_a_run } = hold;
  const how = in_a_run ? " It is part of a run: releasing it here opens only the link, and the command saywhy release also writes the letter to post." : "";
  byId("hold-state").textContent = released
    ? `Released by ${released.by}, ${moment(released.at)}: ${released.note}`
    : `This letter is held, and its link shows no result.${how}`;
  byId("hold-causes").replaceChildren(...causes.map((cause) => element("li", {}, cause)));
  byId("release").hidden = Boolean(released);
}
