import { z } from 'zod'
import { flag, share, shortText } from '../../../core/inputs'
import { questionField } from '../../../core/questions/history'

export const systemField = shortText.optional().describe("use only this system's pairs")

export const thresholdFields = {
  score: shortText.default('closeness').describe('closeness, chrf, bleu, sari, or a column of your own'),
  precision: share.default(0.9).describe('choose the threshold so that this share of the kept pairs is good'),
  at: z.number().optional().describe('use this threshold instead of choosing one'),
  lower: flag('keep the pairs that score at or below the threshold, as for a distance'),
  question: questionField,
  good: shortText
    .optional()
    .describe(
      'the answer that is good; on a scale, the lowest that is (default: the first above the middle)',
    ),
  system: systemField,
}
