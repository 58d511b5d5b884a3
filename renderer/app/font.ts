/** The font's parts are declared from the rarest characters to the commonest. These hold nearly all of a text's. */
const COMMON_PARTS = 48

/** Loads them together at the start. One at a time, as text needs them, each would lay the page out again. */
export function loadCommonCharacters(): void {
  for (const part of [...document.fonts].slice(-COMMON_PARTS)) part.load().catch(() => {})
}
