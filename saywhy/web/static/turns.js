/** A question and its answer. */
import { addPicture, prose } from "./answers.js";
import { button, element, forScreenReaders, moment, problemLine } from "./dom.js";

export function asked(text, { by_owner, asked: at } = {}, isReadOnly = false) {
  const who = by_owner ? "Asked by the sender" : isReadOnly && "Asked by the person";
  const byline = who ? element("small", {}, `${who}, ${moment(at)}`) : forScreenReaders("You asked: ");
  return element("p", { className: by_owner ? "asked owners" : "asked" }, byline, text);
}

/** `mark` tells the server whether the answer was unhelpful, and `review` opens the form for one. */
export function answered(turn, pictures, { mark, review }) {
  const card = element(
    "div",
    { className: "card answer" },
    forScreenReaders("Answer: "),
    turn.supposed && element("p", { className: "tag" }, "Supposing values that aren't those on record"),
    element("div", { className: "prose" }, ...prose(turn.blocks)),
  );
  if (review && [turn.answer, ...turn.answer.parts].some((part) => part.intent === "contest")) {
    card.append(element("button", { className: "primary offer", onclick: review }, "Ask for a review"));
  }
  const drawn = Promise.all(pictures.map((path) => addPicture(card, path)));
  const marked = turn.unhelpful && element("p", { className: "hint" }, "Marked as unhelpful");
  card.append(mark ? feedback(turn, mark) : marked || "");
  return { card, drawn };
}

function feedback(turn, mark) {
  const problem = problemLine();
  const thanks = element("span", { className: "hint" });
  const showState = () => {
    toggle.ariaPressed = String(turn.unhelpful);
    thanks.textContent = turn.unhelpful ? "Thank you. That has been passed on." : "";
  };
  const press = async () => {
    await mark(turn.number, !turn.unhelpful);
    turn.unhelpful = !turn.unhelpful;
    showState();
  };
  const toggle = button("This didn't help", problem, press, { className: "quiet" });
  showState();
  return element("div", { className: "feedback" }, toggle, thanks, problem);
}
