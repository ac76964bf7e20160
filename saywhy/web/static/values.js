/** The case's values, each of which can be changed in place to try a what-if. */
import { byId, element, forScreenReaders, whenUsed } from "./dom.js";

const exactly = (number) => Number(number.toPrecision(12));

/** `tryValues` takes every changed value, by input, and resolves once it has been answered. */
export function showValues(values, tryValues) {
  const trials = values.filter((value) => value.trial);
  const tried = Object.fromEntries(trials.map((value) => [value.input, value.trial.value]));
  const rows = values.map((value, position) =>
    row(value, async (changed) => {
      await tryValues({ ...tried, [value.input]: changed });
      byId("values").children[position].firstChild.focus({ preventScroll: true });
    }),
  );
  byId("values").replaceChildren(...rows);
  byId("clear-trial").hidden = !trials.length;
  byId("clear-trial").onclick = () => {
    showValues(values.map((value) => ({ ...value, trial: null })), tryValues);
    byId("values-card").querySelector("summary").focus();
  };
}

function row(value, tryValue) {
  const parts = [element("span", { className: "name" }, value.label), " ", shown(value)];
  if (value.kind === "derived" || (value.kind === "category" && !value.choices.length)) {
    return element("li", {}, element("p", {}, ...parts));
  }
  const button = element("button", {}, forScreenReaders("Change "), ...parts);
  const item = element("li", {}, button);
  button.onclick = () => {
    const form = editor(value, tryValue, () => {
      item.replaceChildren(button);
      button.focus();
    });
    item.replaceChildren(form);
    form.elements[0].focus();
    form.elements[0].select?.();
  };
  return item;
}

function shown({ present, trial, corrected }) {
  const value = element("span", { className: "value" });
  if (trial && trial.text !== present.text) {
    value.append(element("mark", {}, trial.text), forScreenReaders(" instead of "), element("s", {}, present.text));
  } else {
    value.append(present.text, corrected ? element("small", {}, " as corrected") : "");
  }
  return value;
}

function editor(value, tryValue, close) {
  const [field, read] = fieldFor(value);
  field.id = `value-${[...value.input].map((letter) => letter.codePointAt(0)).join("-")}`;
  const unit = value.unit && value.kind !== "category" ? ` (${value.unit})` : "";
  const problem = element("p", { className: "problem", role: "alert" });
  const form = element(
    "form",
    { onkeydown: (event) => void (event.key === "Escape" && close()) },
    element("label", { className: "hint", htmlFor: field.id }, value.label + unit),
    element(
      "div",
      { className: "inline" },
      field,
      element("button", { className: "primary" }, "Try"),
      element("button", { className: "quiet", type: "button", onclick: close }, "Cancel"),
    ),
    problem,
  );
  whenUsed(form, problem, () => tryValue(read()));
  return form;
}

/** A control, and a function that reads it as the data has the value. */
function fieldFor({ kind, choices, scale, present, trial }) {
  const now = (trial ?? present).value;
  if (kind === "category") {
    const select = element("select", {}, ...choices.map(({ text, value }) => new Option(text, text, false, value === now)));
    return [select, () => choices[select.selectedIndex].value];
  }
  if (kind === "date") {
    const input = element("input", { type: "date", required: true, value: now?.slice(0, 10) ?? "" });
    return [input, () => input.value];
  }
  const step = kind === "integer" ? scale : "any";
  const input = element("input", { type: "number", required: true, step, value: now === null ? "" : exactly(now * scale) });
  return [input, () => exactly(input.valueAsNumber / scale)];
}
