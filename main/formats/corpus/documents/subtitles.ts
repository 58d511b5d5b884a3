import { parse as parseAss } from 'ass-compiler'
import { parseText } from 'media-captions'
import { CLOSED, DANGLING, type DocumentLine, HAS_FULL_STOP } from '../../../engine/text/running-text'
import { UserError } from '../../../engine/user-error'
import type { RejectedRow } from '../../table/table'
import { textOfHtml } from './html'

interface Cue {
  start: number
  end: number
  lines: DocumentLine[]
}

const BAD_TIMES = { en: 'the times of this subtitle cannot be read', ja: 'この字幕の時刻を読めません' }
/** A dash or a name in brackets starts another person's words. */
const DASH = /^[-‐－]/
const NEW_SPEAKER = /^[-‐－―（(［[]/
/** Television marks a sentence that goes on in the next subtitle. */
const GOES_ON = /[→➡⇒]$/
const ENDED = /(?:ました|ません|[でま]す|でした|った|[だね…♪」』])$/
/** After a longer silence, in seconds, a new sentence starts. */
const LONGEST_PAUSE = 3

function cuesOfAss(source: string): Cue[] {
  const places = source
    .split('\n')
    .flatMap((text, index) => (/^\s*Dialogue\s*:/i.test(text) ? index + 1 : []))
  try {
    return parseAss(source).events.dialogue.map(({ Start, End, Text }, index) => ({
      start: Start,
      end: End,
      lines: Text.combined
        .split(/\\n/i)
        .map((text) => ({ text: text.replaceAll('\\h', ' '), line: places[index]! })),
    }))
  } catch {
    throw new UserError(
      'these ASS subtitles are damaged: a line does not fit its Format line',
      'ASS 字幕が壊れています。Format 行に合わない行があります',
    )
  }
}

/** SRT and WebVTT. The library gives no places, so each cue is handed to it alone. */
async function cuesOfTimedText(source: string, rejected: RejectedRow[]): Promise<Cue[]> {
  const lines = source.split('\n')
  const timings = lines.flatMap((text, index) => (/^\s*\d.*-->/.test(text) ? index : []))
  const cues: Cue[] = []
  for (const [at, first] of timings.entries()) {
    // The next cue's number comes before its times, not always after a blank line.
    const next = timings[at + 1] ?? lines.length + 1
    const end = /^\d+\s*$/.test(lines[next - 1] ?? '') ? next - 1 : next
    // A cue's position on the screen may follow its times.
    const times = lines[first]!.trim().replace(/\s*-->\s*(\S*).*/, ' --> $1')
    const block = [times, ...lines.slice(first + 1, end)]
    const [cue] = (await parseText(block.join('\n'), { type: 'srt', errors: false })).cues
    if (!cue) {
      rejected.push({ line: first + 1, cause: BAD_TIMES })
      continue
    }
    const shown = cue.text.split('\n').map((written, index) => ({
      // Neither karaoke times nor positions such as {\an8} are HTML.
      text: textOfHtml(written.replace(/<[\d:.]+>|\{\\[^{}]*\}/g, '')),
      line: first + 2 + index,
    }))
    cues.push({ start: cue.startTime, end: cue.endTime, lines: shown })
  }
  return cues
}

/** What is said, with the lines of a sentence joined, and once where it stays on the screen for several cues. */
export async function linesOfSubtitles(source: string, rejected: RejectedRow[]): Promise<DocumentLine[]> {
  const cues = /^\[Events\]/im.test(source) ? cuesOfAss(source) : await cuesOfTimedText(source, rejected)
  const punctuated = cues.filter((cue) => cue.lines.some(({ text }) => HAS_FULL_STOP.test(text)))
  const usesFullStops = punctuated.length > cues.length / 4
  const lines: DocumentLine[] = []
  let previous = ''
  for (const [at, cue] of cues.entries()) {
    const pause = cue.start - (cues[at - 1]?.end ?? -Infinity)
    const shown = cue.lines
      .map(({ text, line }) => ({ text: text.trim(), line }))
      .filter(({ text }) => text !== '')
    for (const [index, { text, line }] of shown.entries()) {
      if (index === 0 && pause <= 0 && text === previous) continue
      const isOpen =
        !(CLOSED.test(previous) && !/\d\.$/.test(previous)) && (usesFullStops || !ENDED.test(previous))
      const isNear = index > 0 || (pause < LONGEST_PAUSE && (usesFullStops || DANGLING.test(previous)))
      const carriesOn =
        GOES_ON.test(previous) || (isOpen && isNear && !(usesFullStops ? DASH : NEW_SPEAKER).test(text))
      if (!carriesOn) lines.push({ text: '', line }, { text: '', line })
      lines.push({ text: text.replace(GOES_ON, ''), line, carriesOn })
      previous = text
    }
  }
  return lines
}
