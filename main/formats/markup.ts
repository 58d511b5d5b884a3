const ENTITIES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  '\r': '&#13;',
}

/** For text and quoted attributes in HTML and XML. What XML cannot carry becomes a space, so offsets hold. */
export const escapeMarkup = (text: string) =>
  text.replace(
    /[&<>"\ufffe\uffff]|(?![\t\n\u007f-\u009f])\p{Cc}/gu,
    (character) => ENTITIES[character] ?? ' ',
  )
