/** The case's values. Any number can be opened and changed, and are then tried together. */
import { prose } from "./answers.js";
import { byId, element, forScreenReaders, labelled, show, whenUsed } from "./dom.js";

const exactly = (number) => Number(number.toPrecision(12));
const problem = byId("values-problem");

let conversation, isChangeable, shownCase;
/** The open editors by input. They outlast an answer, so that a half-typed value isn't lost. */
const editors = new Map();

export function showValues(shown, canChange) {
  const { values, supposed, supposed_figure, can_undo, on_record } = shown.stored.case;
  const theCase = JSON.stringify([shown.id, on_record, canChange]);
  if (theCase !== shownCase) editors.clear();
  [conversation, isChangeable, shownCase] = [shown, canChange, theCase];
  const hadFocus = byId("values-card").contains(document.activeElement) && document.activeElement;
  drawRows();
  byId("values-hint").hidden = !canChange;
  byId("values-answer").replaceChildren();
  show(byId("values-result"), supposed && `With these values it would be: ${supposed}${supposed_figure ? ` (${supposed_figure})` : ""}`);
  byId("undo").hidden = !(canChange && can_undo);
  const corrections = values.filter((value) => value.corrected).length;
  byId("undo").textContent = corrections && !values.some((value) => value.trial) ? "Undo the last correction" : "Undo";
  byId("values").tabIndex = canChange ? -1 : 0; // a long list scrolls
  byId("clear").hidden = !(canChange && values.some((value) => value.trial));
  byId("reset").hidden = !(canChange && corrections > 1);
  if (hadFocus) (hadFocus.checkVisibility() ? hadFocus : byId("values-card").firstElementChild).focus({ preventScroll: true });
}

function drawRows() {
  byId("values").replaceChildren(...conversation.stored.case.values.map((value) => editors.get(value.input)?.item ?? row(value)));
  showEditing();
}

function showEditing() {
  byId("editing").hidden = !editors.size;
  byId("try").textContent = byId("are-real").checked ? "Correct" : editors.size > 1 ? "Try these" : "Try";
}

function row(value) {
  const parts = [element("span", { className: "name" }, value.label), " ", shown(value)];
  if (!isChangeable || value.kind === "derived" || (value.kind === "category" && !value.choices.length)) {
    return element("li", {}, element("p", {}, ...parts));
  }
  const item = element("li", {}, element("button", { type: "button", onclick: edit }, forScreenReaders("Change "), ...parts));
  function edit() {
    const [field, read] = fieldFor(value);
    const unit = value.unit && value.kind !== "category" ? ` (${value.unit})` : "";
    item.replaceChildren(labelled(value.label + unit, field));
    editors.set(value.input, { item, read });
    showEditing();
    field.focus();
    field.select?.();
  }
  return item;
}

function shown({ present, trial, corrected, on_record }) {
  const isTried = trial && trial.text !== present.text;
  if (!isTried && !corrected) return element("span", { className: "value" }, present.text);
  const before = element("small", {}, isTried ? `instead of ${present.text}` : `corrected from ${on_record.text}`);
  return element("span", { className: "value" }, element("mark", {}, (isTried ? trial : present).text), " ", before);
}

/** A control, and a function that reads it as the data has the value. */
function fieldFor({ kind, choices, scale, present, trial }) {
  const now = (trial ?? present).value;
  if (kind === "category") {
    const select = element("select", {}, ...choices.map(({ text, value }) => new Option(text, text, false, value === now)));
    return [select, () => choices[select.selectedIndex].value];
  }
  if (kind === "date") {
    const input = element("input", { type: "date", value: now?.slice(0, 10) ?? "", required: now !== null });
    return [input, () => input.value || null];
  }
  const step = kind === "integer" ? scale : "any";
  const value = now === null ? "" : String(exactly(now * scale));
  const input = element("input", { type: "number", step, value, required: now !== null });
  return [input, () => (input.value === value ? now : exactly(input.valueAsNumber / scale))];
}

function closeEditors() {
  const first = conversation.stored.case.values.findIndex((value) => editors.has(value.input));
  editors.clear();
  byId("are-real").checked = false;
  show(problem, "");
  drawRows();
  byId("values").children[first]?.firstChild.focus({ preventScroll: true });
}

/** The answer is shown by the values too, since on a phone the conversation is out of sight. */
function showAnswer(turn) {
  byId("values-answer").replaceChildren(...prose(turn.blocks));
}

whenUsed(byId("values-form"), problem, async () => {
  const { values } = conversation.stored.case;
  const areReal = byId("are-real").checked;
  const stated = values
    .filter((value) => editors.has(value.input) || (value.trial && !areReal))
    .map((value) => [value, editors.has(value.input) ? editors.get(value.input).read() : value.trial.value])
    .filter(([{ present, kind }, now]) => now !== (kind === "date" ? (present.value?.slice(0, 10) ?? null) : present.value));
  const changes = Object.fromEntries(stated.map(([{ input }, now]) => [input, now]));
  if (!stated.length && (areReal || !values.some((value) => value.trial))) throw new Error("Change a value first.");
  const turn = await conversation.send(!stated.length ? { action: "clear" } : areReal ? { corrections: changes } : { changes });
  if (turn.answer.intent === "clarify") throw new Error(turn.answer.text);
  closeEditors();
  showAnswer(turn);
});
byId("values-form").onkeydown = (event) => void (event.key === "Escape" && closeEditors());
byId("cancel").onclick = closeEditors;
byId("are-real").onchange = showEditing;
for (const action of ["undo", "clear", "reset"]) {
  whenUsed(byId(action), problem, async () => showAnswer(await conversation.send({ action })));
}
