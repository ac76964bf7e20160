import { call, get, post } from "../api.js";
import { button, byId, counted, element, labelled, problemLine, save, whenUsed } from "../dom.js";
import { actions, facts, fill, linkTo, MOST, row } from "./rows.js";

const times = (number) => ["", "once", "twice"][number] ?? `${number} times`;
const shortened = (text) => (text.length > 300 ? `${text.slice(0, 300)}…` : text);

export async function showQuestions(news) {
  const [missed, teaching] = await Promise.all([get("feedback", { most: MOST }), get("lessons")]);
  const summary = missed.length ? `${counted(missed.length, "question")}, the commonest first.` : "No question is waiting.";
  fill("questions", missed.map((each) => missedRow(each, teaching)), summary, news);
  byId("lessons").replaceChildren(...teaching.lessons.map((each) => lessonRow(each, teaching)));
}

function missedRow({ question, misread, unhelpful, answer, conversation }, teaching) {
  const problem = problemLine();
  const dismiss = async () => {
    await call("feedback/dismiss", "POST", { question });
    await showQuestions(`Dismissed: “${shortened(question)}”`);
  };
  return row(
    element(
      "div",
      { className: "stack" },
      element("h3", {}, `“${shortened(question)}”`),
      facts(misread && `Not understood ${times(misread)}`, unhelpful && `Marked as unhelpful ${times(unhelpful)}`),
      element("blockquote", {}, shortened(answer)),
    ),
    actions(linkTo(conversation, "Read the conversation"), button("Dismiss", problem, dismiss, { className: "quiet" })),
    problem,
    element("details", {}, element("summary", {}, "Teach it"), ...teachingForms(question, teaching)),
  );
}

function teachingForms(question, { kinds, inputs }) {
  const choice = (options) =>
    element("select", { required: true }, new Option("Choose…", ""), ...Object.entries(options).map(([value, text]) => new Option(text, value)));
  const [synonym, input, kind] = [element("input", { required: true, maxLength: 100 }), choice(inputs), choice(kinds)];
  const form = (fields, text, lesson) => {
    const problem = problemLine();
    return whenUsed(element("form", { className: "tools" }, ...fields, element("button", {}, text), problem), problem, async () => {
      const answer = await post("lessons", { question, ...lesson() });
      await showQuestions(`Taught. “${shortened(question)}” now gets this answer: ${shortened(answer.text)}`);
    });
  };
  return [
    form([labelled("Their word", synonym), labelled("Means this input", input)], "Teach the synonym", () => ({
      synonym: synonym.value,
      input: input.value,
    })),
    form([labelled("Or, the whole message asks", kind)], "Teach the example", () => ({ kind: kind.value })),
  ];
}

function lessonRow({ number, words, kind, input }, { kinds, inputs }) {
  const problem = problemLine();
  const remove = async () => {
    await call(`lessons/${number}`, "DELETE");
    await showQuestions(`Forgotten: “${words}”`);
  };
  return row(
    element("p", {}, `“${words}” ${input ? `means: ${inputs[input] ?? input}` : `asks: ${kinds[kind] ?? kind}`}`),
    actions(button("Forget", problem, remove, { className: "quiet", ariaLabel: `Forget “${words}”` })),
    problem,
  );
}

for (const [id, file] of [["export-lessons", "lessons.txt"], ["export-questions", "misunderstood.txt"]]) {
  whenUsed(byId(id), byId("problem"), async () => save(await (await call(file)).blob(), file));
}
