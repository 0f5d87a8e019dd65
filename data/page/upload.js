/** @import {Upload} from "./types.js" */
import { button, el } from "./dom.js";

// The server's own limit on a file. Past it the connection is dropped, and its reason with it.
const MOST_MEBIBYTES = 16;

/**
 * @param {File} file
 * @returns {Promise<Upload>}
 */
export function uploadOf(file) {
  return new Promise((resolve, reject) => {
    if (file.size > MOST_MEBIBYTES * 2 ** 20) throw new Error(`${file.name} is larger than ${MOST_MEBIBYTES} MiB.`);
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: String(reader.result).split(";base64,")[1] ?? "" });
    reader.onerror = () => reject(new Error(`${file.name} cannot be read.`));
    reader.readAsDataURL(file);
  });
}

/**
 * A button that asks for a file, since the browser's own cannot be made to match.
 * @param {string} className
 * @param {(file: File) => unknown} take
 * @param {(Node | string)[]} children
 */
export function fileButton(className, take, ...children) {
  const input = el("input", { type: "file", multiple: true, hidden: true });
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    // Otherwise choosing the same file again, once mended, would be no change.
    input.value = "";
    files.forEach((file) => take(file));
  });
  return el(
    "div",
    "file",
    button(className, () => input.click(), ...children),
    input,
  );
}
