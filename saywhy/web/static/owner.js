/** What only the owner sees: choosing a case and an audience, links, the export, and deleting. */
import { call, get, post } from "./api.js";
import { byId, save, whenUsed } from "./dom.js";

/** `current` gives the conversation on show, and `open` shows another. */
export function equipOwner({ audiences, rows }, current, open) {
  const notice = byId("notice");
  byId("chooser").hidden = byId("owner-card").hidden = false;
  byId("audience").replaceChildren(...audiences.map((name) => new Option(name, name)));
  Object.assign(byId("row"), { max: rows - 1, placeholder: `0–${rows - 1}` });

  whenUsed(byId("chooser"), notice, async () => {
    const row = byId("row").valueAsNumber;
    const chosen = Number.isNaN(row) ? { case: current().case.on_record } : { row };
    open(await post("conversations", { ...chosen, audience: byId("audience").value }));
  });

  whenUsed(byId("make-link"), notice, async () => {
    const { row, on_record, audience } = current().case;
    const { url, expires } = await post("links", { ...(row === null ? { case: on_record } : { row }), audience });
    const until = new Date(expires).toLocaleDateString("en-GB", { dateStyle: "long" });
    byId("link-label").textContent = `Anyone with this link can see this case until ${until}.`;
    byId("link-made").hidden = false;
    byId("link").value = url;
    byId("link").focus();
    byId("link").select();
  });

  whenUsed(byId("export"), notice, async () => {
    const questions = JSON.stringify(await get("misunderstood"), null, 2);
    save(new Blob([questions], { type: "application/json" }), "misunderstood.json");
  });

  whenUsed(byId("delete"), notice, async () => {
    if (!confirm("Delete this conversation for good?")) return;
    await call(`conversations/${current().id}`, { method: "DELETE" });
    open(await post("conversations", {}));
  });
}
