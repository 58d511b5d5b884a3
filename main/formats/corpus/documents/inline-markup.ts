// Plain text, cells and JSON strings often hold a little HTML or Markdown, left from where they were copied.

const JAPANESE = '[ぁ-ヶ一-龥]'
const TAG =
  /<(?:\/(?:a|b|i|u|p|em|strong|span|font|mark|small|code|su[bp]|ruby|div|li|td|h[1-6])|br ?\/?)>|&(?:#\d+|#x[\da-f]+|nbsp|amp|quot|[lg]t);/i
const EMPHASIS = new RegExp(`(\\*\\*|__)(?=[^*_\\n]{0,80}${JAPANESE})([^*_\\s][^*_\\n]{0,200})\\1`, 'g')
const LINK = /!?\[([^[\]\n]{1,200})\]\((?:https?:|[./#])[^()\s]{0,500}\)/g

/** Also for Markdown, whose rules see no emphasis in **「確認」**を or __確認__を, though its writer meant one. */
export const withoutEmphasis = (text: string) => text.replace(EMPHASIS, '$2')

/** What takes the markup out of each line of this text. Undefined, and soon known, if there is none. */
export async function markupRemover(text: string): Promise<((line: string) => string) | undefined> {
  const html = (text.includes('<') || text.includes('&')) && TAG.test(text) && (await import('./html'))
  if (!html && !['**', '__', ']('].some((sign) => text.includes(sign))) return undefined
  return (line) => {
    const plain = withoutEmphasis(line).replace(LINK, '$1')
    return html && TAG.test(plain) ? html.textOfHtml(plain) : plain
  }
}
