import { text } from '../../core/text.ts'
import { failure } from './kinds.ts'

export const transport = {
  /** The `reason` of a call's signal when its client cancelled it. A lost connection gives another reason. */
  callCancelled: failure('CONFLICT', () => text('调用方取消了这次调用。', 'The caller cancelled this call.')),
}
