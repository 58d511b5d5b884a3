import { defineMessages } from '../../../app/language'
import { TABLE_EXTENSIONS } from '../../../components/table-preview'

export const outputNames = defineMessages({
  en: { probabilities: 'Probabilities', embedding: 'Embeddings', prediction: 'Predictions', score: 'Scores' },
  ja: { probabilities: '確率', embedding: '埋め込み', prediction: '予測', score: 'スコア' },
})

/** For a file dialog. */
export const MODEL_EXTENSIONS = ['npy', ...TABLE_EXTENSIONS]
