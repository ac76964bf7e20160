/** One conversation on the page: the decision, the turns so far, and the ways to ask. */
import { addPicture, prose } from "./answers.js";
import { post } from "./api.js";
import { byId, element, forScreenReaders, show } from "./dom.js";
import { showValues } from "./values.js";

export class Conversation {
  #sent = Promise.resolve();
  #drawn = Promise.resolve();
  #pictures = [];

  constructor({ id, case: theCase, turns }) {
    this.id = id;
    this.#showCase(theCase);
    byId("log").replaceChildren(...turns.map((turn) => this.#filled(element("div"), turn).item));
    this.#suggest(turns.at(-1) ?? theCase.summary);
  }

  /** The page now shows another conversation, so answers still on their way are not for it. */
  close() {
    this.isClosed = true;
  }

  ask(text) {
    return this.#send({ text }, text);
  }

  #send(message, label) {
    const waiting = element("p", { className: "waiting", ariaHidden: true }, "Working it out…");
    const item = element("div", { className: "turn", ariaBusy: true }, ...(label ? [asked(label)] : []), waiting);
    byId("log").append(item);
    if (label) item.scrollIntoView({ block: "nearest" });
    // Each message waits for the one before, so that they arrive in the order they were typed.
    const reply = this.#sent.then(() => post(`conversations/${this.id}/messages`, message));
    this.#sent = reply.catch(() => item.remove());
    return reply.then((turn) => this.isClosed || this.#received(item, turn));
  }

  #received(item, turn) {
    const { drawn } = this.#filled(item, turn);
    this.#showCase(turn.case);
    this.#suggest(turn);
    const reveal = () => item === byId("log").lastChild && item.scrollIntoView({ block: "start" });
    reveal();
    // An earlier answer's picture may still arrive, and push this one out of view.
    this.#drawn = Promise.all([this.#drawn, drawn]);
    this.#drawn.then(reveal);
  }

  #filled(item, { question, answer, blocks, pictures }) {
    const card = element("div", { className: "card answer" }, forScreenReaders("Answer: "));
    card.append(element("div", { className: "prose" }, ...prose(blocks)));
    Object.assign(item, { className: "turn", ariaBusy: false }).replaceChildren(asked(question), card);
    // The same picture twice running adds nothing, unless a picture is what was asked for.
    const fresh = pictures.filter((path) => answer.intent === "restyle" || !this.#pictures.includes(nameOf(path)));
    this.#pictures = pictures.map(nameOf);
    return { item, drawn: Promise.all(fresh.map((path) => addPicture(card, path))) };
  }

  #showCase(theCase) {
    const { title, decision, summary, values } = theCase;
    const before = this.case;
    this.case = theCase;
    if (summary.answer.text !== before?.summary.answer.text || `${summary.pictures}` !== `${before.summary.pictures}`) {
      document.title = `${title}: ${decision}`;
      byId("subject").textContent = title;
      byId("outcome").textContent = decision;
      byId("summary").replaceChildren(...prose(summary.blocks));
      byId("summary-picture").replaceChildren();
      for (const path of summary.pictures) addPicture(byId("summary-picture"), path, { narrow: true });
      if (!before) this.#pictures = summary.pictures.map(nameOf);
    }
    byId("audience").value = theCase.audience;
    byId("row").value = theCase.row ?? "";
    // Left alone, the list keeps its focus, a half-typed value and a cleared what-if.
    if (JSON.stringify(values) !== JSON.stringify(before?.values) || this.isTrying) {
      showValues(values, (changes) => this.#try(changes));
    }
  }

  async #try(changes) {
    this.isTrying = true;
    await this.#send({ changes }).finally(() => (this.isTrying = false));
  }

  #suggest({ answer }) {
    const group = byId("suggestions");
    const hadFocus = group.contains(document.activeElement);
    const ask = (text) => {
      show(byId("problem"), "");
      this.ask(text).catch((error) => show(byId("problem"), error.message));
    };
    group.replaceChildren(...answer.follow_ups.map((text) => element("button", { onclick: () => ask(text) }, text)));
    if (hadFocus) (group.firstChild ?? byId("question")).focus({ preventScroll: true });
  }
}

const asked = (text) => element("p", { className: "asked" }, forScreenReaders("You asked: "), text);
const nameOf = (path) => path.split("/").at(-1);
