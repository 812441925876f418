import type {
  AddressCheck,
  CapabilityList,
  Envelope,
  Form,
  ImportResult,
  Logs,
  Status,
  TestView,
  ToolList,
  ToolTrial,
  WorkspaceView,
} from '../src/admin/types.ts'
import type { Edit } from '../src/config/edits.ts'
import type { Device, GeneratedKey } from '../src/config/index.ts'
import type { Language } from '../src/core/text.ts'
import type { Translate } from './locales/zh.ts'

const BASE = '/dsh-xiaozhi/admin'
/** Only reads are given up on: a tool call may rightly take minutes. */
const READ_TIMEOUT_MS = 10_000

export type Api = ReturnType<typeof openApi>

/** Every method rejects with an error whose message can be shown. */
export function openApi(language: Language, t: Translate) {
  async function request<T>(method: string, path: string, body?: object, signal?: AbortSignal): Promise<T> {
    // Whatever makes `fetch` reject, the person can only be told that DSH is out of reach.
    const response = await fetch(BASE + path, {
      method,
      headers: { 'x-dsh-xiaozhi-admin': '1', 'accept-language': language, 'content-type': 'application/json' },
      body: JSON.stringify(body),
      signal: method === 'GET' ? AbortSignal.timeout(READ_TIMEOUT_MS) : signal,
    }).catch(() => undefined)
    // While DSH starts, or behind a proxy, something else than the plugin may answer.
    const reply: Envelope<T> | undefined = await response?.json().catch(() => undefined)
    if (reply?.ok) return reply.data
    if (response?.status === 401) throw new Error(t('signedOut'))
    if (reply?.ok === false && reply.code === 'FORBIDDEN_HOST') throw new Error(t('foreignHost'))
    throw new Error(reply?.error ?? t('unreachable'))
  }
  const get = <T>(path: string) => request<T>('GET', path)
  const post = <T>(path: string, body: object = {}, signal?: AbortSignal) => request<T>('POST', path, body, signal)

  return {
    post,
    status: () => get<Status>('/status'),
    form: () => get<Form>('/form'),
    workspaces: () => get<WorkspaceView[]>('/workspaces'),
    tools: (device: string) => get<ToolList>(`/tools?${new URLSearchParams({ device })}`),
    capabilities: () => get<CapabilityList>('/capabilities'),
    logs: () => get<Logs>('/logs'),
    report: () => get<{ text: string }>('/report'),
    save: (edits: readonly Edit[]) => post<Status>('/config/edits', { edits }),
    reset: (revision: string) =>
      post<Status & { backup?: string }>(`/config/reset?${new URLSearchParams({ revision })}`),
    reveal: (key: GeneratedKey) => post<{ value: string }>('/secrets/reveal', { key }),
    regenerate: (key: GeneratedKey) => post<Status>('/secrets/regenerate', { key }),
    checkAddress: (url: string, others: readonly Pick<Device, 'id' | 'name' | 'url'>[]) =>
      post<AddressCheck>('/address/check', { url, others }),
    reconnect: (id?: string) => post<Status>('/reconnect', { id }),
    test: (target: { id?: string; url?: string }) => post<TestView>('/test', target),
    tryTool: (name: string, args: object) => post<ToolTrial>('/tools/call', { name, arguments: args }),
    switchTool: (server: string, tool: string, enabled: boolean) =>
      post<Status>('/servers/tool', { server, tool, enabled }),
    importConfig: (text: string, values: object, askFirst: boolean) =>
      post<ImportResult>('/import', { text, values, askFirst }),
  }
}
