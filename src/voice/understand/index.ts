// What a person means by a few spoken words, in Chinese or English. On any doubt these functions return undefined.
export { agreement, soundsAgainst } from './agreement.ts'
export { type Control, controlPhrase, isGoAhead, isRetry, resumesGoal } from './control.ts'
export { effortOf } from './effort.ts'
export { chooseOptions, earlierQuestion, exactOption, isRecommended, labelOf } from './options.ts'
export { type Period, periodOf } from './period.ts'
export { holdsPin, pinIn } from './pin.ts'
export { type Pointer, pointerOf, splitPointer } from './pointer.ts'
export { confirms, declines, isBareNo, isBareReply, isBareYes, soundsLikeReply } from './replies.ts'
