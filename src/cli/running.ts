import { pluginFile, announce as write } from '../config/running.ts'

export const announce = (homeDir: string, running: { url: string; token: string; row: unknown }) =>
  write(pluginFile(homeDir), running)
