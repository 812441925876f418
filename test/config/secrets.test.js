import assert from 'node:assert/strict'
import { test } from 'node:test'
import { fixedConfig } from '../../src/config/index.ts'
import { MASK, maskArgs, maskUrl } from '../../src/core/secrets/index.ts'
import { cloudUrl, makeHome } from './home.js'

test('a URL loses its user info, query values, opaque segments and fragment', () => {
  for (const [url, masked] of [
    [cloudUrl('a'), 'wss://api.xiaozhi.me/mcp/?token=***'],
    ['ws://h:8004/mcp_endpoint/mcp/?token=a/b=&x=1&y=', 'ws://h:8004/mcp_endpoint/mcp/?token=***&x=***&y='],
    ['https://me:p@ss@h.example/v1beta1/sse', 'https://***@h.example/v1beta1/sse'],
    ['postgres://me:p/w#d@db:5432/app', 'postgres://***@db:5432/app'],
    ['https://h:8443/@scope/server', 'https://h:8443/@scope/server'],
    ['https://mcp.api-inference.modelscope.net/3f9a1c7e5b2d40/sse', 'https://mcp.api-inference.modelscope.net/***/sse'],
    ['https://h/s/123e4567-e89b-12d3-a456-426614174000/mcp#k=v', 'https://h/s/***/mcp#***'],
    ['https://h/mcp?c2VjcmV0c2VjcmV0c2VjcmV0cw==', 'https://h/mcp?***'],
    ['https://h/mcp?c2VjcmV0c2VjcmV0c2VjcmV=', 'https://h/mcp?***'],
    ['api.xiaozhi.me/mcp/?token=abc', 'api.xiaozhi.me/mcp/?token=***'],
    ['eyJhbGciOiJFUzI1NiJ9.eyJhIjoxfQ.c2ln', '***'],
    ['https://api.deepseek.com/v1', 'https://api.deepseek.com/v1'],
    ['', ''],
  ]) {
    assert.equal(maskUrl(url), masked)
  }
})

const SECRETS = {
  apiKey: 'rest/"key"+ü 1',
  serverToken: 'mcp-token-value',
  modelscope: 'ms-plain-words',
  token: 'ab+cd/ef==gh',
  bearer: 'bearer-words',
  cookie: 'a81f0c9e77d2b4',
  tenant: 'Zk3v9Qp2Lm8x',
  password: 'hunter2',
  segment: '3f9a1c7e5b2d40',
  flag: 'flag-words',
  inline: 'inline-words',
  json: 'json-words',
  header: 'header-words',
  shell: 'shell-words',
  positional: 'ghp_16C7e42F292c6912E7710c838347Ae178B4a',
  env: 'correct horse',
  database: 'p@ssw0rd',
  unnamed: 'AKIAIOSFODNN7EXAMPLEKEY9x8Y7z',
}
const HARMLESS = [
  'production',
  '/home/me/src',
  '@modelcontextprotocol/server-filesystem@2025.8.21',
  '--verbose',
  '8080',
]
const KEYS = {
  apiKey: SECRETS.apiKey,
  serverToken: SECRETS.serverToken,
  modelscope: { apiKey: SECRETS.modelscope },
  endpointHeaders: { Authorization: `Bearer ${SECRETS.bearer}`, Cookie: `theme=dark; sid=${SECRETS.cookie}` },
  endpoints: [
    {
      url: `ws://h/mcp/?token=${encodeURIComponent(SECRETS.token)}&room=kitchen`,
      headers: { 'X-Id': SECRETS.tenant, 'X-Tenant': 'home', Accept: 'application/vnd.api+json' },
    },
  ],
  mcpServers: {
    remote: { url: `https://admin:${SECRETS.password}@h.example/${SECRETS.segment}/sse` },
    local: {
      command: 'npx',
      args: [
        ...HARMLESS,
        ...['--token', SECRETS.flag, `--api-key=${SECRETS.inline}`, '--config', `{"accessToken":"${SECRETS.json}"}`],
        ...['--header', `Authorization: Bearer ${SECRETS.header}`, `run --password ${SECRETS.shell} now`],
        SECRETS.positional,
      ],
      env: {
        DB_PASSWORD: SECRETS.env,
        DATABASE_URL: `postgres://app:${encodeURIComponent(SECRETS.database)}@db/app`,
        ID: SECRETS.unnamed,
        NODE_ENV: 'production',
        MODEL: 'claude-sonnet-4-5-20250929',
        MAX_TOKENS: '4096',
        USE_AUTH: 'true',
        GOOGLE_APPLICATION_CREDENTIALS: '/etc/gcp.json',
      },
    },
  },
}

test('redact catches each secret raw, percent-encoded and JSON-escaped', () => {
  const env = { DEEPSEEK_API_KEY: 'sk-deep', MODELSCOPE_API_TOKEN: 'ms-env', HTTPS_PROXY: 'http://me:proxy-words@p:1' }
  const { redact } = fixedConfig(KEYS, env)
  for (const secret of [...Object.values(SECRETS), 'sk-deep', 'ms-env', 'proxy-words']) {
    const encoded = encodeURIComponent(secret)
    for (const form of [
      secret,
      encoded,
      encoded.replace(/%../g, s => s.toLowerCase()),
      JSON.stringify(secret).slice(1, -1),
    ]) {
      assert.equal(redact(`失败：${form}, again ${form}`), '失败：***, again ***', form)
    }
  }
  assert.equal(redact('dial ws://new/mcp?a=1&token=unsaved failed'), 'dial ws://new/mcp?a=1&token=*** failed')
})

test('content keeps ordinary words, paths and numbers', () => {
  const env = { PWD: '/home/me/src', SSH_AUTH_SOCK: '/tmp/agent', USER: 'kitchen' }
  const { redactContent: redact } = fixedConfig(KEYS, env)
  const text = `${HARMLESS.join(' ')} home kitchen admin app dark true 4096 claude-sonnet-4-5-20250929 /etc/gcp.json hunter22 application/vnd.api+json`
  assert.equal(redact(text), text)
})

test('a password that could be a word leaves logs but stays in content; any other leaves both', () => {
  for (const password of ['test', 'postgres', 'changeme', 'my-project', '12345678', 'python3']) {
    const { redact, redactContent } = fixedConfig({}, { DB_PASSWORD: password })
    assert.equal(redactContent(`rm -r ${password}`), `rm -r ${password}`)
    assert.equal(redact(`denied for ${password}`), 'denied for ***')
  }
  for (const password of ['Summer2026!', 'admin123', 'p@ssword', 'correct-horse-battery', '493817265049']) {
    const { redact, redactContent } = fixedConfig({}, { DB_PASSWORD: password })
    assert.deepEqual([redact(`is ${password}.`), redactContent(`is ${password}.`)], ['is ***.', 'is ***.'])
  }
})

test('whatever is masked is redacted from logs, but for switches, paths, short numbers and standard headers', () => {
  const { redact } = fixedConfig(KEYS)
  assert.equal(redact('production kitchen home'), '*** *** ***')
  const settings = 'true 4096 /etc/gcp.json application/vnd.api+json'
  assert.equal(redact(settings), settings)
})

test('a password in a command line is masked and redacted, however it is passed', () => {
  for (const [args, shown, printed] of [
    [['-p', 'Summer2026!'], ['-p', MASK], '-p ***'],
    [['-p', 'two words'], ['-p', MASK], '-p ***'],
    [['-pWinter2026!'], [`-p${MASK}`], '-p***'],
    [['-psecret'], [`-p${MASK}`], '-p***'],
    [['root:pw@tcp(db:3306)/app'], [`${MASK}@tcp(db:3306)/app`], '***@tcp(db:3306)/app'],
    [['--dsn=root:p@ss@tcp(db)/app'], [`--dsn=${MASK}@tcp(db)/app`], '--dsn=***@tcp(db)/app'],
    [['-u', 'me:words'], ['-u', MASK], '-u ***'],
    [['-c', "mysql -p'a b c' -h db"], ['-c', `mysql -p'${MASK}' -h db`], "-c mysql -p'***' -h db"],
    [['Autumn2026!'], [MASK], '***'],
  ]) {
    assert.deepEqual(maskArgs(args), shown)
    assert.equal(fixedConfig({ mcpServers: { db: { command: 'db', args } } }).redact(args.join(' ')), printed)
  }
  const plain = '-p 8080:80 -port 80 -t stdio -p @scope/tool -u 1000:1000 -p 3.12 mcp/git@1.2.3 -p /srv/data'.split(' ')
  assert.deepEqual(maskArgs(plain), plain)
})

const inArgs = args => fixedConfig({ mcpServers: { s: { command: 'x', args } } })

test('a password is hidden whole in every usual form of argument and connection string', () => {
  for (const [password, ...args] of [
    ['redisPass99', '-a', '@'],
    ['Passw0rd', '-P', '@'],
    ['Summer2026', '-p=@'],
    ['hunter2222', '--db-pw=@'],
    ['hunter2222', '--requirepass', '@'],
    ['$ecret123', '--password', '@'],
    ['ab;cd&e,f 1234', '--password=@'],
    ['ab&cd,ef12', '-e', 'MYSQL_PWD=@'],
    ['Pa ss#2026,x', 'Server=db;User Id=sa;Password=@;Encrypt=true'],
    ['hunter#2222', 'jdbc:sqlserver://db:1433;user=sa;password=@'],
    ['tiger2026', 'jdbc:oracle:thin:scott/@@db:1521:orcl'],
    ['tiger2026', 'scott/@@db:1521/orcl'],
    ['hunter2222', ':@@tcp(db)/app'],
    ['Abc@123#xyz', 'postgres://me:@@db/app'],
    ['2026#Summer', 'postgres://me:@@db/app'],
    ['a@b/c2026xyz', 'mysql://me:@@db/app'],
    ['Sum"<mer>26', 'postgres://me:@@db/app'],
    ['abcdef99', '-H', 'Cookie: theme=dark; sid=@'],
    ['abcdef99', '--header', 'Authorization: ApiKey @'],
    ['AKIAIOSFODNN7EXAMPLE', '@'],
  ]) {
    const given = args.map(arg => arg.replace('@', () => password))
    const { redact, redactContent } = inArgs(given)
    assert.deepEqual([redact(`is ${password}`), redactContent(`is ${password}`)], ['is ***', 'is ***'], given.join(' '))
    const shown = maskArgs(given).join(' ')
    assert.ok(![password.slice(0, 5), password.slice(-4)].some(part => shown.includes(part)), shown)
  }
  assert.deepEqual(maskArgs(['Password=Pa;Pack=1']), [`Password=${MASK};Pack=1`])
  assert.equal(maskUrl('postgres://db:5432/app?user=me@db&password=x'), 'postgres://db:5432/app?user=***&password=***')
})

test("a credential in DSH's environment is found by any usual name, and inside any variable", () => {
  for (const [name, secret, value = secret] of [
    ['DB_PASSWORD_PROD', 'Summer2026x'],
    ['SECRET_KEY_BASE', 'abc12345xyz'],
    ['DB_PW', 'hunter2222'],
    ['DBPASS', 'hunter2222'],
    ['SHOP_KEY', 'my-very-secret-value'],
    ['MAIL_AUTH_CODE', 'qwkdjfhgzmxncbvl'],
    ['OPENAI', 'sk-proj-a8Kq2LmZ9vB3nR7t'],
    ['DSN', 'Summer2026x', 'root:Summer2026x@tcp(db)/app'],
    ['CONNECTION', 'Summer2026x', 'Server=db;Password=Summer2026x'],
    ['JDBC_URL', 'Summer2026x', 'jdbc:mysql://db/app?password=Summer2026x'],
    ['MCP_ENDPOINT', 'abc12345xyz', 'wss://h.example/mcp/?token=abc12345xyz'],
    ['SENTRY_DSN', '3f9a1c7e5b2d40', 'https://3f9a1c7e5b2d40@h.example/1'],
    ['PRIVATE_KEY', 'MIIEvQIBADANBgkqhkiG9w0BAQEFAASC', '-----BEGIN\nMIIEvQIBADANBgkqhkiG9w0BAQEFAASC\n-----END'],
  ]) {
    assert.equal(fixedConfig({}, { [name]: value }).redactContent(`is ${secret}`), 'is ***', name)
  }
})

test('content keeps the names of projects, images and files, even where a secret could stand', () => {
  for (const args of [
    ['-p', 'my-awesome-project-2'],
    ['-p', 'python3.12'],
    ['-t', 'node:22-alpine'],
    ['-k', 'test_login_timeout'],
    ['--sort-key', 'created_at_timestamp'],
    ['--credentials', 'config/google-credentials.json'],
    ['--key', 'server-private.pem'],
    ['git+https://github.com/ModelContextProtocol/a-rather-long-repository-name.git'],
    ['npm:mcp-server-filesystem@latest'],
  ]) {
    assert.equal(inArgs(args).redactContent(args.join(' ')), args.join(' '))
  }
  const env = {
    GIT_CONFIG_KEY_0: 'credential.helper',
    DB_PASSWORD: 'docker-compose.yml',
    TOKEN_HEADER: 'X-Forwarded-Access',
    GIT_COMMIT: '3f9a1c7e5b2d40',
    SCRIPT: 'token=value; run',
  }
  const text = Object.values(env).join(' ')
  assert.equal(fixedConfig({}, env).redactContent(text), text)
})

test('the PIN is masked, and never leaves a gap in a text', async t => {
  const settings = await makeHome(t, { approvalPin: '04821937' }).open()
  assert.equal(settings.masked().approvalPin, MASK)
  for (const redact of [settings.redact, settings.redactContent]) assert.equal(redact('port 04821937'), 'port 04821937')
})

test('a secret that DSH keeps is redacted once it is added, and a stream holds back its start', async t => {
  const settings = await makeHome(t).open()
  settings.addSecrets(['dsk-81f0c9e77d'])
  await settings.save({ listLimit: 3 })
  assert.equal(settings.redactContent('the key is dsk-81f0c9e77d'), 'the key is ***')
  assert.equal(settings.safeEnd('the key is dsk-81'), 'the key is '.length)
})

test('a key that is cut short is removed too, and a wrong guess at its rest looks the same', () => {
  const env = { MY_API_KEY: 'sk-Ab3dE9fGh2Jk5LmN8pQr', DB_PASSWORD: 'correct-horse-battery' }
  const { redactContent } = fixedConfig({}, env)
  for (const cut of ['sk-Ab3dE9fGh2Jk5LmN8p', 'sk-Ab3dE9fGh2Jk5LmN8x'])
    assert.equal(redactContent(`用 ${cut}.`), '用 ***.')
  assert.equal(redactContent('the correct-horse race'), 'the correct-horse race')
})

test('arguments with two passwords behind the same flag cannot be reordered under their masks', async t => {
  const args = ['--user', 'u1', '--password', 'Aa11bb22cc33', '--user', 'u2', '--password', 'Dd44ee55ff66']
  const settings = await makeHome(t, { mcpServers: { db: { command: 'db', args } } }).open()
  const shown = settings.masked().mcpServers.db.args
  const save = args => settings.save({ mcpServers: { db: { command: 'db', args } } })
  await assert.rejects(save([...shown.slice(4), ...shown.slice(0, 4)]), { code: 'maskWithoutSecret' })
  await save(['--verbose', ...shown])
  assert.deepEqual(settings.current.mcpServers.db.args, ['--verbose', ...args])
})

test('secrets that overlap are both removed whole', () => {
  const { redact } = fixedConfig({ apiKey: 'first-shared', serverToken: 'shared-second' })
  assert.equal(redact('a first-shared-second b'), 'a *** b')
})

test('the masked config holds no secret, and saving it back changes nothing', async t => {
  const home = makeHome(t, KEYS)
  const before = home.text()
  const settings = await home.open()
  const masked = settings.masked()
  for (const [name, secret] of Object.entries(SECRETS)) {
    for (const form of [JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret)]) {
      assert.ok(!JSON.stringify(masked).includes(form), name)
    }
  }
  assert.deepEqual(masked.mcpServers.local.args.slice(0, 8), [...HARMLESS, '--token', MASK, `--api-key=${MASK}`])
  assert.deepEqual(masked._secrets, {
    apiKeySet: true,
    serverTokenSet: true,
    endpointHeaderNames: ['Authorization', 'Cookie'],
  })
  await settings.save(masked)
  assert.equal(home.text(), before)
})

test('a secret stays redacted after it was replaced, and one from the row is masked beneath', async t => {
  const settings = await makeHome(t, { apiKey: 'the-old-secret' }).open({ apiKey: 'the-row-secret' })
  await settings.save({ apiKey: 'the-new-secret' })
  assert.equal(settings.redact('the-old-secret the-new-secret the-row-secret'), '*** *** ***')
  assert.deepEqual(settings.overrides(), { apiKey: MASK })
})
