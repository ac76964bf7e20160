import { request } from "./api.js";
import { element } from "./dom.js";

const cells = (tag, row) => element("tr", {}, ...row.map((cell) => element(tag, {}, cell)));
const items = (rows) => rows.map(([text]) => element("li", {}, text));

const LAYOUTS = {
  paragraph: ({ rows }) => element("p", {}, rows.join("\n")),
  heading: ({ rows }, level) => element(`h${level}`, {}, rows[0][0]),
  bullets: ({ rows }) => element("ul", {}, ...items(rows)),
  numbers: ({ rows, start }) => element("ol", { start }, ...items(rows)),
  table: ({ rows: [head, ...rest] }) => {
    const body = element("tbody", {}, ...rest.map((row) => cells("td", row)));
    const table = element("table", {}, element("thead", {}, cells("th", head)), body);
    // A wide table scrolls, and the keyboard must be able to scroll it.
    return element("div", { className: "table", tabIndex: 0 }, table);
  },
};

export const prose = (blocks, level = 3) => blocks.map((block) => LAYOUTS[block.kind](block, level));

/** Adds a picture to `place` once it is drawn. */
export function addPicture(place, path, { narrow = innerWidth < 600 } = {}) {
  const frame = element("div", { className: "picture", ariaLive: "off" });
  place.append(frame);
  async function draw() {
    try {
      const { svg, alt } = await (await request(`${path}?narrow=${narrow}`)).json();
      const image = element("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt });
      await image.decode();
      frame.replaceChildren(image);
    } catch {
      const again = element("button", { className: "quiet", onclick: draw }, "Try again");
      frame.replaceChildren(element("p", { className: "hint" }, "The picture couldn't be drawn. ", again));
    }
  }
  return draw();
}
