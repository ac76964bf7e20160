import { request } from "./api.js";
import { element } from "./dom.js";

const cells = (tag, row) => element("tr", {}, ...row.map((cell) => element(tag, {}, cell)));
const items = (rows) => rows.map(([text]) => element("li", {}, text));

const LAYOUTS = {
  paragraph: ({ rows }) => element("p", {}, rows.join("\n")),
  bullets: ({ rows }) => element("ul", {}, ...items(rows)),
  numbers: ({ rows, start }) => element("ol", { start }, ...items(rows)),
  table: ({ rows: [head, ...rest] }) => {
    const body = element("tbody", {}, ...rest.map((row) => cells("td", row)));
    const table = element("table", {}, element("thead", {}, cells("th", head)), body);
    // A wide table scrolls, and the keyboard must be able to scroll it.
    return element("div", { className: "table", tabIndex: 0 }, table);
  },
};

export const prose = (blocks) => blocks.map((block) => LAYOUTS[block.kind](block));

/** Adds a picture to `place` once it is drawn. The text stands without it, so a failure shows nothing. */
export async function addPicture(place, path, { narrow = innerWidth < 600 } = {}) {
  const frame = element("div", { className: "picture", ariaLive: "off" });
  place.append(frame);
  try {
    const { svg, alt } = await (await request(`${path}?narrow=${narrow}`)).json();
    const image = element("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt });
    await image.decode();
    frame.append(image);
  } catch {
    frame.remove();
  }
}
