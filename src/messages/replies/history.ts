import { type Text, text } from '../../core/text.ts'
import { counted } from './common.ts'

export const tool = {
  description: text(
    '念会话最新的回答。用户说“它怎么说”时用。任何回复没念完，“继续念”填 page=next，“再说一遍”填 page=again。',
    'Reads a session\'s latest answer. Use when the user says "what did it say?". After any reply, "read on" is page=next and "say that again" is page=again.',
  ),
  phrase: text('它怎么说”“继续念”“再说一遍', 'what did it say?", "read on" or "say that again'),
  page: text('next 继续念，again 再说一遍', 'next reads on, again repeats'),
  full: text('true：连略过的代码也念', 'true: read skipped code too'),
  maxMessages: text('要听更早的对话时填条数', 'How many messages, if earlier ones are wanted'),
  beforeSeq: text('读这个序号之前的', 'Only those before this number'),
  throughSeq: text('读到这个序号为止', 'Only those up to this number'),
}

export const answer = {
  says: (name: string, words: string) => text(`${name}说：${words}`, `${name} says: ${words}`),
  silent: (name: string) => text(`${name}没有留下文字回答。`, `${name} left no written answer.`),
  lastWords: (words: string) => text(`它最后说：${words}`, `Its last words: ${words}`),
  cutShort: (name: string) =>
    text(
      `${name}的回答到了长度上限，没有说完，可以让它继续。`,
      `${name} hit the length limit before it finished. You can tell it to go on.`,
    ),
  goalComplete: (name: string) => text(`${name}的目标完成了。`, `${name} has reached its goal.`),
  goalBlocked: (name: string, reason?: string) =>
    reason
      ? text(
          `${name}的目标卡住了：${reason.replace(/[。.]$/, '')}。`,
          `${name} is blocked on its goal: ${reason.replace(/[。.]$/, '')}.`,
        )
      : text(`${name}的目标卡住了，没有完成。`, `${name} is blocked on its goal.`),
  goalOutOfRounds: (name: string, rounds: number) =>
    text(
      `${name}的目标卡住了：${rounds} 轮用完了，还没有达到。`,
      `${name} is blocked on its goal: it has used up its ${counted(rounds, 'round')}.`,
    ),
  unreadable: (name: string, why: Text) =>
    text(`${name}有一个回答，但念不了。${why.zh}`, `${name} has an answer that cannot be read. ${why.en}`),
  rest: (words: string) => text(`接着念：${words}`, `Reading on: ${words}`),
  codeHint: text('要听略过的代码，读回答时加 full=true。', 'for the skipped code, read the history with full=true.'),
}

export const history = {
  noAnswer: (name: string) => text(`${name}还没有回答。`, `${name} has not answered yet.`),
  soFar: (name: string, words: string) =>
    text(`${name}还在做，刚才说：${words}`, `${name} is still working. So far it says: ${words}`),
  nothingSoFar: (name: string) =>
    text(`${name}还在做，这一轮还没说话。`, `${name} is still working, and has said nothing in this turn.`),
  thereIsEarlier: text('还有上一轮的回答。', 'There is also its answer from before.'),
  turnBefore: text('这是上一轮的。', 'This is from the turn before.'),
  atWorkAgain: text('它还在做，这是之前的回答。', 'It is still working. This answer is from before.'),
  earlier: text('之前的对话，由近到远：', 'Earlier messages, newest first:'),
  said: {
    user: (words: string) => text(`你说：${words}`, `You said: ${words}`),
    assistant: (words: string) => text(`它说：${words}`, `It said: ${words}`),
  },
  nothingEarlier: (name: string) => text(`${name}在那之前没有消息。`, `${name} has no messages before that.`),
  nothingToReadOn: text('已经念完了。', 'That was all.'),
  earlierUnfinished: text('最新的已经念完了，前一个还没有。', 'That was all of the latest, but not of the one before.'),
  fromTheTop: text('这个回答还没听完，从头念。', 'Here is the answer that you have not heard out, from its start.'),
  nothingToRepeat: text('还没有说过什么。', 'I have not said anything yet.'),
}
