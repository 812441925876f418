import type { ChannelConfig, Config } from '../config/index.ts'
import { CHANNEL } from '../config/schema.ts'
import type { Text } from '../core/text.ts'
import { channelName, mistakes, problems } from '../messages/notify.ts'
import { SERVICES, serviceType } from './services.ts'

export function nameOf(channel: ChannelConfig): Text {
  return channelName(CHANNEL.properties.type.labels[serviceType(channel)], URL.parse(channel.url)?.host ?? '')
}

/** Checks what the service needs of a channel's settings. Nothing is sent. */
export function findMistake(channel: ChannelConfig): Text | undefined {
  const type = serviceType(channel)
  const url = URL.parse(channel.url)
  if (!url || !/^https?:$/.test(url.protocol)) return mistakes.notHttp
  const isHeader = type === 'webhook' || (type === 'ntfy' && !channel.secret.includes(':'))
  if (isHeader && /[^ -~]/.test(channel.secret)) return mistakes.secretNotAscii
  return channel.body && type !== 'webhook' ? mistakes.bodyUnused : SERVICES[type].check?.(url, channel)
}

/** A sentence for each channel that cannot work. Those that the config has already refused are left to it. */
export function channelProblems({ notify }: Config): Text[] {
  return notify.flatMap((channel, index) => {
    const mistake = findMistake(channel)
    return mistake && channel.on.length > 0 ? [problems.mistake(index, nameOf(channel), mistake)] : []
  })
}
