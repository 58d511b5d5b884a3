// Writes paragraphs in each format that a corpus is read from.
import { strToU8, zipSync } from 'fflate'

export const wrap = (text: string, width: number): string[] => text.match(new RegExp(`.{1,${width}}`, 'gu'))

export const wordRun = (text: string, properties = '') => `<w:r>${properties}<w:t>${text}</w:t></w:r>`

/** `paragraphs` are the XML inside each `w:p`. */
export function docxOf(paragraphs: string[]): Buffer {
  const body = paragraphs.map((xml) => `<w:p>${xml}</w:p>`).join('')
  const namespace = 'http://schemas.openxmlformats.org/wordprocessingml/2006/main'
  const xml = `<w:document xmlns:w="${namespace}"><w:body>${body}</w:body></w:document>`
  return Buffer.from(zipSync({ 'word/document.xml': strToU8(xml) }))
}

export interface PdfText {
  text: string
  x: number
  y: number
  size?: number
}

/** Its font is not embedded, so its characters are known only through Adobe's CMaps. */
export function pdfOf(pages: PdfText[][], trailer = ''): Buffer {
  const draw = ({ text, x, y, size = 10 }: PdfText) =>
    `BT /F ${size} Tf ${x} ${y} Td <${Buffer.from(text, 'utf16le').swap16().toString('hex')}> Tj ET`
  const font = '/BaseFont/HeiseiMin-W3'
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, at) => `${6 + 2 * at} 0 R`).join(' ')}]>>`,
    `<</Type/Font/Subtype/Type0${font}/Encoding/UniJIS-UCS2-H/DescendantFonts[4 0 R]>>`,
    `<</Type/Font/Subtype/CIDFontType0${font}/FontDescriptor 5 0 R/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>>>`,
    '<</Type/FontDescriptor/FontName/HeiseiMin-W3/Flags 6>>',
    ...pages.flatMap((texts, at) => {
      const content = texts.map(draw).join('\n')
      return [
        `<</Type/Page/Parent 2 0 R/MediaBox[0 0 400 600]/Resources<</Font<</F 3 0 R>>>>/Contents ${7 + 2 * at} 0 R>>`,
        `<</Length ${content.length}>>\nstream\n${content}\nendstream`,
      ]
    }),
  ]
  let pdf = '%PDF-1.4\n'
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`
  for (const [at, object] of objects.entries()) {
    table += `${String(pdf.length).padStart(10, '0')} 00000 n \n`
    pdf += `${at + 1} 0 obj\n${object}\nendobj\n`
  }
  return Buffer.from(
    `${pdf}${table}trailer<</Size ${objects.length + 1}/Root 1 0 R${trailer}>>\nstartxref\n${pdf.length}\n%%EOF\n`,
  )
}

/** Thirty characters a line, with a header and a number on each page. */
export function typeset(paragraphs: string[], linesAPage = 30): PdfText[][] {
  const lines = paragraphs.flatMap((paragraph) => wrap(paragraph, 30))
  const count = Math.ceil(lines.length / linesAPage)
  return Array.from({ length: count }, (_, page) => [
    ...(count > 1 ? [{ text: '年次報告書', x: 50, y: 580 }] : []),
    ...lines
      .slice(page * linesAPage, (page + 1) * linesAPage)
      .map((text, line) => ({ text, x: 50, y: 550 - 16 * line })),
    { text: String(page + 1), x: 195, y: 20 },
  ])
}

const escaped = (text: string) => text.replace(/[<&]/g, (sign) => `&#${sign.charCodeAt(0)};`)
const marked = (text: string, mark: (word: string) => string) =>
  escaped(text).replace(/[一-龥]{2}(?=を)/g, mark)
const clock = (seconds: number) => new Date(1000 * seconds).toISOString().slice(11, 19)

function cues(
  paragraphs: string[],
  write: (lines: string[], number: number, from: string, to: string) => string,
) {
  return paragraphs
    .flatMap((paragraph) => wrap(paragraph, 26))
    .map((text, at) => write(wrap(text, 13), at + 1, clock(at % 80_000), clock((at % 80_000) + 1)))
    .join('')
}

export const DOCUMENT_WRITERS: Record<string, (paragraphs: string[]) => string | Buffer> = {
  'a.html': (all) =>
    `<!DOCTYPE html><title>題名</title><script>let a = '処理を行う。'</script>\n${all
      .map((text) => marked(text, (word) => `<b><ruby>${word}<rp>(</rp><rt>よみ</rt><rp>)</rp></ruby></b>`))
      .map((html) => `<p>${html}</p>\n`)
      .join('')}`,
  'a.md': (all) =>
    `---\ntitle: 題名\n---\n\n${all.map((text) => `${marked(text, (word) => `**${word}**`)}\n\n`).join('')}\`\`\`\n処理を行う。\n\`\`\`\n`,
  'a.docx': (all) =>
    docxOf(
      all.map((text) =>
        wrap(text, 5)
          .map((piece) => wordRun(escaped(piece)))
          .join(''),
      ),
    ),
  'a.pdf': (all) => pdfOf(typeset(all)),
  'a.srt': (all) =>
    cues(all, (lines, number, from, to) => `${number}\n${from},000 --> ${to},000\n${lines.join('\n')}\n\n`),
  'a.vtt': (all) =>
    `WEBVTT\n\n${cues(all, (lines, _, from, to) => `${from}.000 --> ${to}.000 line:0\n<v 司会>${lines.join('\n')}\n\n`)}`,
  'a.ass': (all) =>
    `[Script Info]\n\n[Events]\nFormat: Layer, Start, End, Style, Text\n${cues(
      all,
      (lines, _, from, to) => `Dialogue: 0,${from}.00,${to}.00,Default,{\\b1}${lines.join('\\N')}\n`,
    )}`,
  'mecab.txt': (all) =>
    all
      .map(
        (text) =>
          `${wrap(text, 2)
            .map((word) => `${word}\t名詞,一般,*,*\n`)
            .join('')}EOS\n`,
      )
      .join(''),
}

/** Plain text as it comes out of other programs. */
export const UNTIDY_WRITERS: typeof DOCUMENT_WRITERS = {
  'tags.txt': (all) => all.map((text) => marked(text, (word) => `<b>${word}</b>`)).join('\n'),
  'stars.txt': (all) => all.map((text) => text.replace(/[一-龥]{2}(?=を)/g, '**$&**')).join('\n'),
  'ocr.txt': (all) => all.map((text) => Array.from(text).join(' ')).join('\n'),
  'double-spaced.txt': (all) => all.flatMap((text) => wrap(text, 23)).join('\n\n'),
}
