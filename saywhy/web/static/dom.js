export const byId = (id) => document.getElementById(id);

/** Strings among the children become text nodes, so nothing from a person or the data is ever read as HTML. */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export const forScreenReaders = (text) => element("span", { className: "unseen" }, text);

export function save(blob, name) {
  const link = element("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Runs an action when a form is sent or a button is pressed, and shows why it failed if it does. */
export function whenUsed(control, problem, action) {
  control.addEventListener(control.tagName === "FORM" ? "submit" : "click", async (event) => {
    event.preventDefault();
    show(problem, "");
    try {
      await action();
    } catch (error) {
      show(problem, error.message);
    }
  });
}

export function show(place, message) {
  place.hidden = !message;
  place.textContent = message;
}
