import { text } from '../../core/text.ts'

export const summary = {
  get: text('查看 DSH 的设置，不含密钥', "Read DSH's settings, without secrets"),
  patch: text('修改 DSH 的一组设置', "Change one namespace of DSH's settings"),
}

export const field = {
  namespace: text('设置的分组', 'The group of settings'),
  patch: text('要改的键和值', 'The keys to change, with their values'),
}

export const changeSettings = text('改 DSH 的设置', "change DSH's settings")

export const guardedSetting = (namespace: string, key: string) =>
  text(`${namespace} 的 ${key} 不在允许修改的名单里。`, `${key} of ${namespace} is not among the harmless settings.`)
