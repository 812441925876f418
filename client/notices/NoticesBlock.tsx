import type { ChannelConfig, Config, Field } from '../../src/config/index.ts'
import type { ChannelView } from '../../src/notify/types.ts'
import { usePage } from '../page.ts'
import { Block } from '../ui/Block.tsx'
import { Button } from '../ui/Button.tsx'
import { AllowNotices } from './AllowNotices.tsx'
import { ChannelCard } from './ChannelCard.tsx'
import { WORDS } from './words.ts'

interface Props {
  fields: readonly Field[]
  /** What is saved, and how the saved channels are doing. */
  status: { config: Config; channels: readonly ChannelView[] }
  channels: readonly ChannelConfig[]
  onChange(channels: readonly ChannelConfig[]): void
}

/** The Notices block of the Setup tab. */
export function NoticesBlock({ fields, status, channels, onChange }: Props) {
  const words = WORDS[usePage().language]
  function add() {
    const defaults = Object.fromEntries(fields.map(field => [field.key, field.default]))
    onChange([...channels, { ...defaults, id: `ch-${Math.random().toString(36).slice(2, 10)}` } as ChannelConfig])
  }
  return (
    <Block title={words.title} hint={words.hint}>
      <AllowNotices config={status.config} />
      {channels.map(channel => (
        <ChannelCard
          key={channel.id}
          fields={fields}
          channel={channel}
          saved={status.config.notify.find(({ id }) => id === channel.id)}
          state={status.channels.find(({ id }) => id === channel.id)}
          onChange={next => onChange(channels.map(other => (other === channel ? next : other)))}
          onRemove={() => onChange(channels.filter(other => other !== channel))}
        />
      ))}
      <Button kind="add" onClick={add}>
        {words.add}
      </Button>
    </Block>
  )
}
