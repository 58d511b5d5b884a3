export type DecimalMark = '.' | ','

const PLAIN = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i
const GROUPED = {
  '.': /^[+-]?[1-9]\d{0,2}([, ]\d{3})+(\.\d*)?$/,
  ',': /^[+-]?[1-9]\d{0,2}([. ]\d{3})+(,\d*)?$/,
}

/** A finite number as people write it: with an exponent, full-width digits or marks between thousands. */
export function parseNumber(written: string, mark: DecimalMark = '.'): number | undefined {
  let text = written
  if (mark === ',' || !PLAIN.test(text)) {
    text = text.normalize('NFKC').trim().replace('−', '-')
    if (GROUPED[mark].test(text)) text = text.replace(mark === '.' ? /[, ]/g : /[. ]/g, '')
    else if (mark === ',' && text.includes('.')) return undefined
    text = text.replace(mark, '.')
    if (!PLAIN.test(text)) return undefined
  }
  return Number.isFinite(Number(text)) ? Number(text) : undefined
}
