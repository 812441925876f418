import { wordsOf } from '../dshapi/capabilities/requests.ts'
import { nameOf } from '../dshapi/shapes.ts'
import type { Answer, Pending, Question } from '../host/types.ts'
import { labelOf, RECOMMENDED } from './choices.ts'
import type { Speech, Talk } from './talk.ts'
import { spoken } from './words.ts'

/** The answers that this caller has given so far to a batch. */
export function draftOf({ dialogue }: Talk, request: Pending): readonly Answer[] {
  return dialogue.asking?.id === request.id ? dialogue.asking.answers : []
}

async function questionWords(talk: Talk, { question, detail, options = [], multiSelect }: Question): Promise<string> {
  const choices = options.map(({ label, description }, at) => {
    const notes = [RECOMMENDED.test(label) && '推荐', description].filter(Boolean).join('，')
    return `（${at + 1}）${labelOf(label)}${notes && `：${notes}`}`
  })
  const asked = await spoken(talk, detail ? `${question}\n\n${detail}` : question)
  return choices[0] ? `${asked}\n${multiSelect ? '可以多选' : '选项'}：${choices.join('；')}。` : asked
}

/** Reads out an approval, or the next question of a batch. From then on an answer with no id is meant for it. */
export async function asking(talk: Talk, request: Pending, answers = draftOf(talk, request)): Promise<Speech> {
  const { scope, dialogue } = talk
  const name = nameOf(scope.peek(request.sessionId) ?? {})
  const tool = scope.config.toolMode === 'flat' ? 'dsh_sessions_answers' : 'dsh_questions 的 answer'
  const common = {
    covers: [request.id],
    onSpoken() {
      dialogue.asking = { id: request.id, sessionId: request.sessionId, current: dialogue.current, answers }
    },
  }
  if (request.kind === 'approval') {
    const text = `${name}在等你批准，它要${wordsOf(request)}${request.reason ? `\n理由：${request.reason}` : ''}`
    const ask = scope.may({ access: 'approve' }) ? '批准还是拒绝？' : '这里只能拒绝，批准要到网页上。'
    return { ...common, text, footer: `${ask}用 ${tool} 回复。` }
  }
  const { questions } = request
  const question = questions[answers.length]
  const place = questions[1] ? `第 ${answers.length + 1} 个问题，共 ${questions.length} 个` : ''
  const text = `${name}在等你回答${place}：${question ? await questionWords(talk, question) : ''}`
  return { ...common, text, footer: `请问用户，再用 ${tool} 回复。` }
}

/** The same speech after some words of introduction. */
export function after(lead: string, speech: Speech): Speech {
  return { ...speech, text: lead + speech.text }
}
