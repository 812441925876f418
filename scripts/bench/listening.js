// What a day of coding by voice costs to hear, beside release 1.0.0. test/day holds the day.
//
// Both sides get the same sentences, projects and agent, whose answers do not change with our listening note.
// A character is any but white space, in every reply to a sentence, including those to a question back.
// The release serves a sentence if its replies hold the facts that were asked for and the effect comes about.
import { forThePerson, play, SCENES, startDay } from '../../test/day/play.js'
import { bounded, compared } from './measure.js'

async function playDay(isRelease) {
  const day = await startDay({ isRelease })
  const sentences = []
  try {
    for (const step of Object.values(SCENES).flat()) sentences.push(await play(day, step))
    return sentences.filter(Boolean)
  } finally {
    await day.stop()
  }
}

const sum = (sentences, measure) => sentences.reduce((total, sentence) => total + measure(sentence), 0)
const countOf = text => [...text.replace(/\s/g, '')].length
const forPerson = ({ replies }) => countOf(forThePerson(replies.join('\n')))
const withHints = ({ replies }) => countOf(replies.join(''))
const silence = ({ silentMs }) => silentMs / 1000
const longest = sentences => Math.max(...sentences.filter(({ step }) => step.long).map(silence))
const withoutGoal = row => ({ ...row, goal: '', met: '' })

export async function listening() {
  // Most of a day is waiting, so the two hardly compete.
  const [ours, release] = await Promise.all([playDay(false), playDay(true)])
  const isServed = (_sentence, at) => release[at].missing.length === 0
  const served = [ours.filter(isServed), release.filter(isServed)]
  const row = (work, sides, measure, unit = 'characters') =>
    compared(work, ...sides.map(sentences => sum(sentences, measure)), unit, 2)
  const unserved = sentences => sentences.filter(({ missing }) => missing[0]).length
  const both = `the ${served[0].length} sentences that both serve`
  // Here the release counts with what it said, however wrong, and with nothing where it has no call to offer.
  const all = `all ${ours.length} sentences`
  for (const { step, missing } of ours) if (missing[0]) console.error(`${step.says}: missing ${missing.join(', ')}`)
  return [
    row(`To hear, ${both}`, served, forPerson),
    row('The same, with the lines for the model', served, withHints),
    row(`To hear, ${all}`, [ours, release], forPerson),
    row('The same, with the lines for the model', [ours, release], withHints),
    withoutGoal(row(`Silence, ${all}`, [ours, release], silence, 's')),
    { ...bounded('Longest silence on a long task', longest(ours), 's', 4), beside: `${longest(release).toFixed(1)} s` },
    {
      work: 'Sentences with a fact or an effect missing',
      ours: unserved(ours),
      beside: unserved(release),
      ratio: '',
      goal: 'none',
      met: unserved(ours) === 0,
    },
  ]
}
