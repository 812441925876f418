import type { Language } from '../../src/core/text.ts'

const VOICES_MS = 3000
/** Less than the plugin waits for a tab. */
const START_MS = 4000
/** Mandarin in the ways that systems name it. Hong Kong's voices speak Cantonese. */
const TAGS: Record<Language, RegExp> = { zh: /^(cmn|zh)($|[-_](?!hk|yue))/i, en: /^en($|[-_])/i }

/** Only a local one: any other would send the title to its maker's server. */
export function findVoice(language: Language): SpeechSynthesisVoice | undefined {
  const voices = speechSynthesis.getVoices().filter(voice => voice.localService && TAGS[language].test(voice.lang))
  return voices.find(voice => voice.default) ?? voices[0]
}

/** A browser lists its voices only some time after it was first asked. */
export async function loadVoices(): Promise<void> {
  if (speechSynthesis.getVoices().length > 0) return
  await new Promise(resolve => {
    speechSynthesis.addEventListener('voiceschanged', resolve, { once: true })
    setTimeout(resolve, VOICES_MS)
  })
}

/** Resolves when the speech has begun. `blocked` means that the page has not been clicked since it was loaded. */
export function speak(text: string, language: Language): Promise<'started' | 'blocked' | 'failed'> {
  const voice = findVoice(language)
  if (!voice) return Promise.resolve('failed')
  const utterance = Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang })
  const behindAnother = speechSynthesis.speaking
  return new Promise(resolve => {
    const giveUp = setTimeout(() => {
      // It will be asked for again, and must not be heard twice.
      if (!behindAnother) speechSynthesis.cancel()
      resolve(behindAnother ? 'started' : 'failed')
    }, START_MS)
    const settle = (outcome: Parameters<typeof resolve>[0]) => {
      clearTimeout(giveUp)
      resolve(outcome)
    }
    utterance.onstart = utterance.onend = () => settle('started')
    utterance.onerror = ({ error }) => settle(error === 'not-allowed' ? 'blocked' : 'failed')
    speechSynthesis.speak(utterance)
  })
}
