import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { findProgram } from '../../scripts/system.js'
import { temporaryFolder } from '../support/dsh.js'
import { until } from '../support/wait.js'

/**
 * The real Speech Dispatcher, which Chromium speaks through on Linux, with one Chinese voice that writes its words to
 * a file. Pass `launch` to `launchBrowser`.
 */
export async function startSpeechService() {
  const program = findProgram('speech-dispatcher')
  if (!program) throw new Error('The test of spoken notices needs Speech Dispatcher (speech-dispatcher on Debian).')
  const folder = temporaryFolder('speech')
  const [socket, said] = ['socket', 'said.txt'].map(name => path.join(folder, name))
  const write = (name, ...lines) => fs.writeFileSync(path.join(folder, name), lines.map(line => `${line}\n`).join(''))
  write('said.txt')
  write('.libao', 'default_driver=null')
  write(
    'voice.conf',
    `GenericExecuteSynth "echo \\'$DATA\\' >> ${said}"`,
    'GenericLanguage "zh" "zh" "utf-8"',
    'GenericLanguage "zh-cn" "zh" "utf-8"',
    'AddVoice "zh-CN" "MALE1" "writer"',
    'DefaultVoice "writer"',
  )
  write(
    'speechd.conf',
    'AudioOutputMethod "libao"',
    `AddModule "file" "sd_generic" "${path.join(folder, 'voice.conf')}"`,
  )
  const flags = ['--run-single', '--timeout', '0', '--config-dir', folder, '--socket-path', socket, '--log-dir', folder]
  const env = { PATH: process.env.PATH, HOME: folder, XDG_RUNTIME_DIR: folder }
  const service = spawn(program, flags, { env, stdio: 'ignore' })
  const exited = once(service, 'exit')
  process.once('exit', () => service.kill())
  await until(() => fs.existsSync(socket), 'Speech Dispatcher to start')
  return {
    launch: { args: ['--enable-speech-dispatcher'], env: { ...process.env, SPEECHD_ADDRESS: `unix_socket:${socket}` } },
    /** What has been said, oldest first. */
    said: () => fs.readFileSync(said, 'utf8').split('\n').filter(Boolean),
    close() {
      service.kill()
      return exited
    },
  }
}
