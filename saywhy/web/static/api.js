const OWNER_TOKEN = "saywhy-token";

export const fromAddress = (name) => new URLSearchParams(location.hash.slice(1)).get(name);
export const keepOwnerToken = (token) => sessionStorage.setItem(OWNER_TOKEN, token);

/** `path` is relative to the page, so that the server can sit under any prefix. */
export async function request(path, { method = "GET", body } = {}) {
  // A mail program may have added the full stop or bracket that followed the link.
  const token = fromAddress("link")?.replace(/[^\w.]|\W+$/g, "") ?? sessionStorage.getItem(OWNER_TOKEN);
  const headers = { "Content-Type": "application/json", ...(token === null ? {} : { Authorization: `Bearer ${token}` }) };
  const response = await fetch(path, { method, headers, body: JSON.stringify(body) }).catch(() => {
    throw new Error("The server can't be reached. Check your connection and try again.");
  });
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({}));
  throw Object.assign(new Error(detail ?? "Something went wrong. Please try again."), { status: response.status });
}

export const call = (route, options) => request(`api/v1/${route}`, options);
export const get = async (route) => (await call(route)).json();
export const post = async (route, body) => (await call(route, { method: "POST", body })).json();
