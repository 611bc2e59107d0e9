// What the screens share. The server keeps `page`, so that it outlives a reload and a restart.

import * as api from "./api.js";
import { latest } from "./dom.js";

export const state = await api.get("start");
export const page = state.page;

/** It tells of "screen", when all is to be drawn anew, of "runs", and of "trouble". */
export const events = new EventTarget();
export const tell = (kind, detail) => events.dispatchEvent(new CustomEvent(kind, { detail }));

const keepPage = latest(() =>
  api.put("page", page).catch((error) => tell("trouble", error.message)),
);

export function remember(changes) {
  Object.assign(page, changes);
  keepPage();
}

export function show(screen, changes = {}) {
  remember({ ...changes, screen });
  history.replaceState(null, "", `#${screen}`);
  tell("screen");
}

/** Take the lists anew, after something has been added or removed. */
export async function reload() {
  const { files, tables, runs } = await api.get("start");
  Object.assign(state, { files, tables, runs });
}

export async function currentTable() {
  const id = (state.tables.find((table) => table.id === page.table) ?? state.tables.at(-1))?.id;
  if (state.table?.id !== id) state.table = id && (await api.get(`tables/${id}`));
  return state.table;
}

export async function upload(file) {
  if (file.size > state.uploadLimit) {
    throw new Error(
      `${file.name} is over the limit of ${state.uploadLimit / 1e6} MB. Use the command line for it.`,
    );
  }
  const record = await api.post("files", file, { name: file.name });
  state.files.push(record);
  return record;
}

export async function whileBusy(work) {
  const main = document.querySelector("main");
  main.ariaBusy = "true";
  try {
    return await work();
  } finally {
    main.ariaBusy = "false";
  }
}
