// Bytes travel in base64.

/** So many bytes are few enough to be a call's arguments, and need no padding. */
const run = 3 << 12;

/** @param {Blob|BufferSource} file */
export async function toBase64(file) {
  const bytes = new Uint8Array(await new Blob([file]).arrayBuffer());
  let text = "";
  for (let i = 0; i < bytes.length; i += run) text += btoa(String.fromCharCode(...bytes.subarray(i, i + run)));
  return text;
}

/** Returns the bytes of some texts, one after another. @param {string[]} texts */
export function fromBase64(texts) {
  const binary = texts.map((text) => atob(text)).join("");
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes.buffer;
}
