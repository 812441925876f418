import type { ChannelConfig, Config } from '../config/index.ts'
import type { Text } from '../core/text.ts'
import { channelName, mistakes, problems } from '../messages/notify.ts'
import { SERVICES, serviceType } from './services.ts'
import type { ChannelCheck } from './types.ts'

export const hostOf = (channel: ChannelConfig) => URL.parse(channel.url)?.host ?? ''
export const nameOf = (channel: ChannelConfig) => channelName(serviceType(channel), hostOf(channel))

/** Checks what the service needs of a channel's settings. Nothing is sent. */
export function checkChannel(channel: ChannelConfig): ChannelCheck {
  const type = serviceType(channel)
  const url = URL.parse(channel.url)
  if (!url || !/^https?:$/.test(url.protocol)) return { type, mistake: mistakes.notHttp }
  if (channel.body && type !== 'webhook') return { type, mistake: mistakes.bodyUnused }
  return { type, mistake: SERVICES[type].check?.(url, channel) }
}

/** A sentence for each channel that cannot work. Those that the config has already refused are left to it. */
export function channelProblems({ notify }: Config): Text[] {
  return notify.flatMap((channel, index) => {
    const { mistake } = checkChannel(channel)
    return mistake && channel.on.length > 0 ? [problems.mistake(index, nameOf(channel), mistake)] : []
  })
}
