/** One conversation on the page. It shows only what the server last said, and changes nothing by itself. */
import { call, get, post } from "./api.js";
import { showDecision } from "./decision.js";
import { button, byId, element } from "./dom.js";
import { openReview, showReviews } from "./review.js";
import { answered, asked } from "./turns.js";
import { showValues } from "./values.js";

export class Conversation {
  #sent = Promise.resolve();
  #drawn = Promise.resolve();
  #pictures = [];
  #failed = {};
  #waiting = 0;

  /** `onChange` is called whenever something new has been shown. */
  constructor(stored, { isReadOnly, onChange }) {
    Object.assign(this, { id: stored.id, isReadOnly, onChange });
    this.#showAll(stored);
  }

  /** The page now shows another conversation, so answers still on their way are not for it. */
  close() {
    this.isClosed = true;
  }

  /** Catches up with another tab, or with the owner's desk. */
  async refresh() {
    const known = JSON.stringify(this.stored);
    const stored = await get(`conversations/${this.id}`);
    const isOvertaken = this.isClosed || this.#waiting || known !== JSON.stringify(this.stored);
    if (!isOvertaken && gist(stored) !== gist(this.stored)) this.#showAll(stored);
  }

  /** Resolves to the turn. A message that was typed or tapped is shown at once, and its answer scrolled to. */
  send(message) {
    const waiting = element("p", { className: "waiting", ariaHidden: true }, "Working it out…");
    const item = element("div", { className: "turn", ariaBusy: true }, message.text && asked(message.text), waiting);
    byId("log").append(item);
    if (message.text) item.scrollIntoView({ block: "nearest" });
    // A message whose reply was lost may have arrived, so sending it again uses the same key.
    const content = JSON.stringify(message);
    const key = this.#failed.content === content ? this.#failed.key : crypto.getRandomValues(new Uint32Array(3)).join("-");
    this.#failed = {};
    this.#waiting += 1;
    // Each message waits for the one before, so that they arrive in the order they were typed.
    const reply = this.#sent
      .then(() => post(`conversations/${this.id}/messages`, { ...message, key }))
      .finally(() => (this.#waiting -= 1))
      .then((turn) => (this.isClosed ? turn : this.#received(item, turn, Boolean(message.text))));
    this.#sent = reply.catch((error) => {
      item.remove();
      this.#failed = { content, key };
      if ([401, 404, 409].includes(error.status)) dispatchEvent(new Event("stale"));
    });
    return reply;
  }

  async #received(item, { case: theCase, ...turn }, isRevealed) {
    if (turn.number !== this.stored.turns.length + 1 || theCase.summary.answer.text !== this.#summary) {
      // Something happened elsewhere, or the case has moved.
      this.#showAll(await get(`conversations/${this.id}`));
      if (isRevealed) byId("log").lastChild?.scrollIntoView({ block: "start" });
      return turn;
    }
    this.stored = { ...this.stored, case: theCase, turns: [...this.stored.turns, turn] };
    // An earlier answer's picture may still arrive, and push this one out of view.
    this.#drawn = Promise.all([this.#drawn, this.#fill(item, turn)]);
    this.#showState();
    const reveal = () => isRevealed && item === byId("log").lastChild && item.scrollIntoView({ block: "start" });
    reveal();
    this.#drawn.then(reveal);
    return turn;
  }

  get #summary() {
    return this.stored.case.summary.answer.text;
  }

  #showAll(stored) {
    this.stored = stored;
    this.#pictures = stored.case.summary.pictures.map(nameOf);
    const items = stored.turns.map(() => element("div"));
    byId("log").replaceChildren(...items);
    items.forEach((item, at) => this.#fill(item, stored.turns[at]));
    this.#showState();
  }

  #fill(item, turn) {
    // The same picture twice running adds nothing, unless a picture is what was asked for.
    const fresh = turn.pictures.filter((path) => turn.answer.intent === "restyle" || !this.#pictures.includes(nameOf(path)));
    this.#pictures = turn.pictures.map(nameOf);
    const mark = (number, unhelpful) => call(`conversations/${this.id}/messages/${number}/feedback`, "PUT", { unhelpful });
    const review = this.stored.link_expires && (() => openReview(this));
    const { card, drawn } = answered(turn, fresh, this.isReadOnly ? {} : { mark, review });
    Object.assign(item, { className: "turn", ariaBusy: false });
    item.replaceChildren(asked(turn.question, turn, this.isReadOnly), card);
    return drawn;
  }

  #showState() {
    const { takes, turns, case: theCase } = this.stored;
    const canAsk = !this.isReadOnly && takes !== "nothing";
    showDecision(this.stored);
    showValues(this, canAsk && takes === "anything");
    showReviews(this);
    byId("composer").hidden = byId("skip").hidden = byId("suggestions").hidden = !canAsk;
    byId("conversation").hidden = !canAsk && !this.isReadOnly && !turns.length;
    byId("conversation-heading").textContent = canAsk ? "Ask about it" : turns.length ? "What was asked" : "Nothing has been asked";
    // What an earlier answer suggested may be past answering, now that only the record can.
    this.#suggest(((takes === "anything" && turns.at(-1)) || theCase.summary).answer.follow_ups);
    this.onChange(this);
  }

  #suggest(questions) {
    const group = byId("suggestions");
    const hadFocus = group.contains(document.activeElement);
    group.replaceChildren(...questions.map((text) => button(text, byId("problem"), () => this.send({ text }))));
    if (hadFocus) (group.firstChild ?? byId("question")).focus({ preventScroll: true });
  }
}

const nameOf = (path) => path.split("/").at(-1);
const gist = ({ turns, ...rest }) => JSON.stringify([turns.length, rest]);
