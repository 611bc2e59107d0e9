// Talking to the server. Each request carries the token that the page's address has.

const token = new URLSearchParams(location.search).get("token");
const GONE =
  "The workbench has stopped. Start it again, and open the address that it prints. Your work is kept.";

async function request(method, path, query = {}, body = undefined) {
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    [value ?? []].flat().map((own) => [name, own]),
  );
  const options = { method, body, headers: { "X-Token": token } };
  if (body !== undefined && !(body instanceof Blob)) {
    options.body = JSON.stringify(body);
    options.headers["Content-Type"] = "application/json";
  }
  const response = await fetch(`/api/${path}?${new URLSearchParams(pairs)}`, options).catch(() => {
    throw new Error(GONE);
  });
  if (!response.ok) throw new Error((await response.json()).error ?? response.statusText);
  return response;
}

export const get = async (path, query) => (await request("GET", path, query)).json();
export const post = async (path, body, query) => (await request("POST", path, query, body)).json();
export const put = (path, body) => request("PUT", path, {}, body);
export const remove = (path) => request("DELETE", path);

export async function download(path, name, query) {
  save(await (await request("GET", path, query)).blob(), name);
}

export function save(content, name) {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
