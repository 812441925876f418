import type { ChannelView } from '../../src/notify/types.ts'
import { span } from '../format.ts'
import { usePage } from '../page.ts'
import { LastError } from '../status/LastError.tsx'
import { Block } from '../ui/Block.tsx'
import { Tag } from '../ui/Tag.tsx'
import { WORDS } from './words.ts'

export function ChannelTag({ channel: { failing, lastSentAt } }: { channel: ChannelView }) {
  const words = WORDS[usePage().language]
  if (failing) return <Tag tone="bad">{words.failing}</Tag>
  return lastSentAt ? <Tag tone="good">{words.working}</Tag> : <Tag tone="off">{words.unused}</Tag>
}

/** Each channel's last delivery or error, for the Status tab. */
export function ChannelRows({ channels }: { channels: readonly ChannelView[] }) {
  const { t, language } = usePage()
  const words = WORDS[language]
  if (channels.length === 0) return null
  return (
    <Block title={words.title}>
      <ul className="xz-rows">
        {channels.map(channel => (
          <li key={channel.id} className="xz-tight" aria-label={channel.name}>
            <div className="xz-wrap">
              <h4 className="xz-heading">{channel.name}</h4>
              <ChannelTag channel={channel} />
            </div>
            <p className="xz-hint xz-facts">
              <span>
                {channel.lastSentAt ? words.lastSent(span(Date.now() - channel.lastSentAt, t)) : words.neverSent}
              </span>
              {channel.waiting > 0 && <span>{words.waiting(channel.waiting)}</span>}
            </p>
            <LastError of={channel} recovered={!channel.failing} />
          </li>
        ))}
      </ul>
    </Block>
  )
}
