const OWNER_TOKEN = "saywhy-token";

/** How to reach a person, once the server has said. */
export const otherWay = {};

export const fromAddress = (name) => new URLSearchParams(location.hash.slice(1)).get(name);
export const hasOwnerToken = () => sessionStorage.getItem(OWNER_TOKEN) !== null;
export const keepOwnerToken = (token) => sessionStorage.setItem(OWNER_TOKEN, token);
export const dropOwnerToken = () => sessionStorage.removeItem(OWNER_TOKEN);

/** `path` is relative to the page, so that the server can sit under any prefix. */
export async function request(path, { method = "GET", body } = {}) {
  // A mail program may have added the full stop or bracket that followed the link.
  const token = fromAddress("link")?.replace(/[^\w.]|\W+$/g, "") ?? sessionStorage.getItem(OWNER_TOKEN);
  const headers = { "Content-Type": "application/json", ...(token ? { Authorization: `Bearer ${token}` } : {}) };
  const response = await fetch(path, { method, headers, body: JSON.stringify(body) }).catch(() => {
    throw new Error(`The server can't be reached. Check your connection and try again. ${otherWay.contact ?? ""}`.trim());
  });
  if (response.ok) return response;
  const { detail, sender, contact } = await response.json().catch(() => ({}));
  const error = new Error(detail ?? "Something went wrong. Please try again.");
  throw Object.assign(error, { status: response.status, sender, contact });
}

export const call = (route, method, body) => request(`api/v1/${route}`, { method, body });
export const get = async (route, query = {}) => (await call(`${route}?${new URLSearchParams(query)}`)).json();
export const post = async (route, body) => (await call(route, "POST", body)).json();
