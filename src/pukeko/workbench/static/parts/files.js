import { button, h, select, showingErrors } from "../dom.js";
import { state, upload, whileBusy } from "../state.js";

export const isModel = (file) => file.name.endsWith(".pukeko");

/** `received` gets the upload's record. */
export function uploadButton(text, error, received, kind = "") {
  const send = showingErrors(error, (file) => whileBusy(async () => received(await upload(file))));
  const input = h("input", { type: "file", hidden: true, "aria-label": text });
  input.onchange = async () => {
    if (input.files.length) await send(input.files[0]);
    input.value = "";
  };
  return h(
    "span",
    button(text, () => input.click(), kind),
    input,
  );
}

/** A choice among the uploaded tables, with a way to add one. */
export function fileChoice(label, id, error, chosen) {
  const files = state.files.filter((file) => !isModel(file)).map((file) => [file.id, file.name]);
  const list = select([["", "Choose a file"], ...files], id, chosen, {
    name: label,
    "aria-label": label,
    className: "grow",
  });
  return h(
    ".row",
    list,
    uploadButton("Upload…", error, (file) => chosen(file.id)),
  );
}
