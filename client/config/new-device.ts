import type { Device } from '../../src/config/index.ts'
import type { Translate } from '../locales/zh.ts'

export function newDevice(others: readonly Device[], t: Translate): Device {
  let n = others.length + 1
  while (others.some(({ name }) => name === t('newDevice', { n }))) n++
  const [random = 0] = crypto.getRandomValues(new Uint32Array(1))
  const id = `ep-${random.toString(16).padStart(8, '0')}`
  return { id, name: t('newDevice', { n }), url: '', headers: {}, access: 'write', disabled: false }
}
