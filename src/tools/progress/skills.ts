import { brief } from '../../core/brief.ts'
import { string } from '../../dshapi/schema.ts'
import { tool, skills as words } from '../../messages/replies/progress.ts'
import { WHICH_SESSION } from '../calling/arguments.ts'
import { action } from '../calling/definition.ts'
import { selectSession } from '../talking/find-session.ts'
import { among, listed } from '../talking/lists.ts'

export const skills = action({
  capabilities: ['sessions.skills'],
  args: { ...WHICH_SESSION, search: string(tool.search) },
  async run(talk, { search, ...naming }) {
    const { id } = await selectSession(talk, naming)
    const { skills } = await talk.invoke('sessions.skills', { id, search })
    if (!skills[0]) return { text: talk.say(words.none(search && brief(search, 30))) }
    return listed(talk, {
      kind: 'skill',
      lead: words.count(skills.length),
      ...among(skills),
      idOf: ({ name }) => name,
      // A listener who wants to know what one is for asks for it by name.
      lineOf: ({ name, description }, later) =>
        later.terse && !search ? name : later.say(words.line(name, brief(description, 80))),
    })
  },
})
