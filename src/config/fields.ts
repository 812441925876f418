import { KEYS } from './keys.ts'
import { CHANNEL, DEVICE, SERVER, type Shape } from './schema.ts'
import type { Field } from './types.ts'

function fieldsOf<Name extends string>(shapes: Record<Name, Shape & Pick<Field, 'label' | 'help'>>): Field<Name>[] {
  return (Object.keys(shapes) as Name[]).map(key => ({ ...shapes[key], key, readOnly: key === 'homeDir' }))
}

export const FIELDS = fieldsOf(KEYS)
export const DEVICE_FIELDS = fieldsOf(DEVICE.properties)
export const SERVER_FIELDS = fieldsOf(SERVER.properties)
export const CHANNEL_FIELDS = fieldsOf(CHANNEL.properties)
