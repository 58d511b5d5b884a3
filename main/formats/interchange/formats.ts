import type { TaskFormat } from './task'

export const READ_FORMATS = ['doccano', 'label-studio', 'prodigy', 'senseval'] as const
export const EXPORT_FORMATS = [...READ_FORMATS, 'libsvm'] as const
export type ReadFormat = (typeof READ_FORMATS)[number]
export type ExportFormat = (typeof EXPORT_FORMATS)[number]

export const loadTaskFormat: Record<ReadFormat, () => Promise<TaskFormat>> = {
  doccano: async () => (await import('./doccano')).doccano,
  'label-studio': async () => (await import('./label-studio')).labelStudio,
  prodigy: async () => (await import('./prodigy')).prodigy,
  senseval: async () => (await import('./senseval')).senseval,
}
