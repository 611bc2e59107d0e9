import * as api from "../../api.js";
import { state, tell, whileBusy } from "../../state.js";

export async function change(table, action, body) {
  state.table = await whileBusy(() => api.post(`tables/${table.id}/${action}`, body));
  tell("screen");
}

export function choose(table, changes) {
  const { target, task, reading } = table.setup;
  return change(table, "choices", { target, task, reading, ...changes });
}

/** An option that is empty is left out. */
export function read(table, options) {
  const given = Object.entries({ ...table.setup.reading, ...options });
  return choose(table, {
    reading: Object.fromEntries(
      given.filter(([, value]) => value === 0 || (value && value.length !== 0)),
    ),
  });
}
