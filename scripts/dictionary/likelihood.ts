// The search spends most of its time waiting for memory, so what it reads most often is stored together.

/** The share of running text that is hiragana or punctuation, which a list of words understates. */
const KANA_SHARE = 0.5
const COMMON = Array.from(
  '、。あいうえおかがきくけこさしすせそただちっつてでとどなにのはばまもやよらりるれろわをん',
)

/** A rough guess, from the dictionary alone, at how often running text has a string. */
export type Likelihood = (text: string) => number

export function likelihoodFrom(surfaces: string[]): Likelihood {
  const characters = surfaces.join('')
  const shares = new Float64Array(0x10000)
  for (let i = 0; i < characters.length; i++)
    shares[characters.charCodeAt(i)]! += (1 - KANA_SHARE) / characters.length
  for (const character of COMMON) shares[character.charCodeAt(0)]! += KANA_SHARE / COMMON.length
  return (text) => {
    let product = 1
    for (let i = 0; i < text.length; i++) product *= shares[text.charCodeAt(i)]!
    return product
  }
}
