// Stays resident on the Windows side, and stands where an agent would: on a console, as the parent of what it runs.
// Requests and replies are numbered files in a mailbox folder, as node.exe under Wine cannot use Unix pipes.
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const { appendFileSync, existsSync, readFileSync, renameSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { runProgram } = require('../run-program.cjs');
const { follow } = require('./file-pipe.cjs');
const win32 = require('./win32.cjs');

const mailbox = process.argv[2];

/** Names are compared without case, as Windows does; `null` removes a variable. */
function withEnv(changes) {
  const changed = new Set(Object.keys(changes).map((name) => name.toUpperCase()));
  const kept = Object.entries(process.env).filter(([name]) => !changed.has(name.toUpperCase()));
  return Object.fromEntries([...kept, ...Object.entries(changes).filter(([, value]) => value !== null)]);
}

/** The program's streams are files in `folder`. One named "end" closes its input. "code" gets its exit code. */
async function runOnFiles(program, args, { env, cwd }, folder) {
  const child = spawn(program, args, { env: withEnv(env), cwd });
  for (const name of ['stdout', 'stderr']) child[name].on('data', (chunk) => appendFileSync(join(folder, name), chunk));
  const pass = follow(
    join(folder, 'stdin'),
    child.stdin.on('error', () => {}),
  );
  const timer = setInterval(() => {
    const hasEnded = existsSync(join(folder, 'end'));
    pass();
    if (hasEnded) child.stdin.end();
  }, 15);
  const [code] = await once(child, 'close').finally(() => clearInterval(timer));
  writeFileSync(join(folder, 'code'), `${code ?? 1}`);
}

const operations = {
  ...win32,
  pid: () => process.pid,
  kill: (pid) => process.kill(pid),
  run: (program, args, { env, input, ...options }) =>
    runProgram(program, args, { ...options, env: withEnv(env), input: Buffer.from(input, 'base64') }),
  startOnFiles: (...args) => void runOnFiles(...args),
  runOnConsole: (program, args, { env, cwd }) => spawn(program, args, { env: withEnv(env), cwd, stdio: 'inherit' }).pid,
};

async function answer(file) {
  const { operation, args } = JSON.parse(readFileSync(`${file}.request`, 'utf8'));
  let reply;
  try {
    reply = { value: await operations[operation](...args) };
  } catch (error) {
    reply = { error: error.message };
  }
  writeFileSync(`${file}.part`, JSON.stringify(reply));
  renameSync(`${file}.part`, `${file}.reply`);
}

let next = 0;
setInterval(() => {
  win32.pumpMessages();
  while (existsSync(join(mailbox, `${next}.request`))) void answer(join(mailbox, `${next++}`));
  if (existsSync(join(mailbox, 'stop'))) process.exit();
}, 15);
