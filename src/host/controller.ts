import type { Adapter, Commands } from './dsh.ts'

export type SessionController = {
  [Name in keyof Commands]: (
    payload: Commands[Name][0],
    signal: AbortSignal,
  ) => Commands[Name][1] | Promise<Commands[Name][1]>
}

/** DSH 0.1.2 and later. Its questions come through the same kind of waterfall as approvals. */
export function controllerAdapter(controller: SessionController, signal: AbortSignal): Adapter {
  return { call: async (name, payload) => controller[name](payload, signal) }
}
