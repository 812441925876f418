import { on } from 'node:events'
import type { IncomingMessage } from 'node:http'
import type { Readable } from 'node:stream'
import { ReadableStream as WebStream } from 'node:stream/web'
import busboy from 'busboy'
import { Failure, messageOf } from '../../core/failure.ts'
import type { OutputOf } from '../capabilities/index.ts'
import type { Upload } from '../capability.ts'
import { openResolved } from '../files/read.ts'

// Kinds that a browser only shows. Anything else, HTML and SVG above all, could run as DSH's own origin.
const PASSIVE = /^(image\/(png|jpeg|gif|webp|avif|bmp)|audio\/|video\/|text\/plain|application\/(json|pdf))/
const PLAIN_TYPES = {
  text: 'text/plain; charset=utf-8',
  'other-encoding': 'text/plain',
  binary: 'application/octet-stream',
}
const JSON_TYPE = /^application\/([\w.-]+\+)?json/i
const JSON_START = /^\s*(\[\s*)?\{\s*"/
// Room for the boundaries and headers of a multipart body.
const FORM_SLACK_BYTES = 1024 * 1024
const READ_BYTES = 512 * 1024

export async function download(file: OutputOf<'files.download'>, head: boolean): Promise<Response> {
  const { name, real, size, kind, inline, mimeType } = file
  const type = mimeType && (!inline || PASSIVE.test(mimeType)) ? mimeType : PLAIN_TYPES[kind]
  const encoded = encodeURIComponent(name.toWellFormed()).replace(/['()*]/g, c => `%${c.charCodeAt(0).toString(16)}`)
  const ascii = name.replace(/[^\w.-]/g, '_')
  const headers = {
    'content-type': kind === 'text' ? type : type.replace(/; charset=.*/, ''),
    'content-length': String(size),
    'content-disposition': `${inline ? 'inline' : 'attachment'}; filename="${ascii}"; filename*=UTF-8''${encoded}`,
    // DSH would compress it, which drops the length and is several times slower.
    'cache-control': 'no-store, no-transform',
    'content-security-policy': "sandbox; default-src 'none'",
  }
  if (head || size === 0) return new Response(null, { headers })
  // A file that is still growing is cut at the length that was announced.
  const bytes = (await openResolved(real)).createReadStream({ end: size - 1, highWaterMark: READ_BYTES })
  return new Response(WebStream.from(bytes) as ReadableStream, { headers })
}

/** Reads a stream of the request without destroying it, so that a refusal can still be sent. */
async function* chunksOf(stream: Readable): AsyncIterable<Uint8Array> {
  try {
    yield* stream.iterator({ destroyOnReturn: false })
  } catch (error) {
    throw broken(error)
  }
}

function broken(error: unknown): Failure {
  return new Failure('uploadBroken', { cause: messageOf(error) })
}

async function* partsOf(req: IncomingMessage): AsyncIterable<Upload> {
  try {
    const form = busboy({ headers: req.headers, defParamCharset: 'utf8' })
    // Errors reach the reader through the iterators. These listeners are for those that come after it has left.
    form.on('error', () => {}).on('file', (_field, file) => file.on('error', () => {}))
    req.on('error', error => form.destroy(error))
    if (req.destroyed) throw req.errored
    const files = on(form, 'file', { close: ['close'] })
    req.pipe(form)
    for await (const [, file, { filename, mimeType }] of files) {
      if (filename) yield { name: filename, mimeType, body: chunksOf(file) }
      else file.resume()
    }
  } catch (error) {
    throw broken(error)
  } finally {
    req.unpipe()
  }
}

/**
 * Whoever posts JSON with no name expects its fields to be read, as on every other route. Those routes take JSON under
 * any type, such as the one that `curl -d` sends, so the first bytes count too.
 */
async function* unlessJson(chunks: AsyncIterable<Uint8Array>, mimeType = ''): AsyncIterable<Uint8Array> {
  if (JSON_TYPE.test(mimeType)) throw new Failure('uploadNamelessJson')
  let isFirst = true
  for await (const chunk of chunks) {
    if (isFirst && JSON_START.test(String(chunk.subarray(0, 64)))) throw new Failure('uploadNamelessJson')
    isFirst = false
    yield chunk
  }
}

/** The files of a request. Nothing is read until the caller has been let in. */
export async function* uploadsOf(req: IncomingMessage, name: string, maxBytes: number): AsyncIterable<Upload> {
  const mimeType = req.headers['content-type']
  const isForm = /^multipart\/form-data/i.test(mimeType ?? '')
  if (Number(req.headers['content-length']) > maxBytes + (isForm ? FORM_SLACK_BYTES : 0))
    throw new Failure('uploadTooLarge', { maxBytes })
  if (isForm) yield* partsOf(req)
  else yield { name, mimeType, body: name ? chunksOf(req) : unlessJson(chunksOf(req), mimeType) }
}
