// A guard against a slip, and no sandbox: "npm test" runs whatever the project's package.json says.
import { SHELL_TOOL, type Subject } from './subject.ts';

const oneOf = (names: string): RegExp => new RegExp(`^(${names.trim().split(/\s+/).join('|')})$`);

const RISKY_TOOLS: Readonly<Record<string, string>> = {
  [SHELL_TOOL]: 'it runs any command',
  write_file: 'it writes any file, build scripts included',
  replace: 'it edits any file, build scripts included',
  web_fetch: 'it can send your data to any address',
};

/** Risky whatever their arguments. */
const PROGRAMS: readonly (readonly [RegExp, string])[] = [
  [oneOf('(a|ba|da|z|k|c|tc|fi)?sh nu busybox cmd powershell pwsh wsl'), 'is a shell, and runs any command'],
  [oneOf('sudo doas su pkexec runas gsudo'), "runs any command with another user's rights"],
  [
    oneOf(`env xargs find fd eval exec command builtin source \\. time timeout nice nohup setsid stdbuf watch parallel
      ssh [gmn]?awk sed tmux screen crontab cross-env start call forfiles schtasks wmic mshta rundll regsvr msiexec
      invoke-(expression|command|item) iex icm ii start-(process|job) saps sajb foreach(-object)? % add-type`),
    'can run any other command',
  ],
  [
    oneOf(`rm rmdir rimraf unlink shred dd mkfs.* truncate mv cp tee ln chmod chown del erase rd move copy xcopy
      robocopy format diskpart reg icacls (remove|move|copy|new|set)-item(property)? (set|add|clear)-content out-file
      ri mi cpi ni sc`),
    'can delete or overwrite any file',
  ],
  [
    oneOf('curl wget scp rsync nc certutil bitsadmin invoke-(webrequest|restmethod) iwr irm'),
    'can send your files anywhere, and download others',
  ],
];

const INTERPRETERS = oneOf(
  'node(js)? tsx ts-node pythonw? pyw? pypy ruby perl php lua java rscript osascript [cw]script',
);
const PACKAGE_RUNNERS = oneOf('npx pnpx bunx uvx corepack');
const PACKAGE_MANAGERS = oneOf(`npm pnpm yarn bun deno pip pipx uv poetry pipenv conda gem bundle composer cargo go
  dotnet apt(-get)? brew winget choco scoop`);
const INSTALLING = oneOf('install i add create init publish config set eval tool');
const RUNNING = oneOf('run run-script exec x dlx task');

/** Programs with subcommands, and those of these that destroy work or run any command. */
const SUITES: readonly (readonly [RegExp, RegExp])[] = [
  [oneOf('git'), oneOf('config push reset clean checkout restore rm rebase bisect submodule filter-branch difftool')],
  [oneOf('docker(-compose)? podman'), oneOf('run exec create container compose system volume rm rmi push cp')],
  [oneOf('kubectl helm terraform'), oneOf('run exec apply delete destroy install uninstall')],
  [oneOf('gh aws az gcloud'), oneOf('api auth alias extension')],
  [oneOf('make just gradlew? mvnw?'), oneOf('exec:.*')],
  [PACKAGE_MANAGERS, INSTALLING],
];

/** Why allowing this would allow far more than it seems to. Undefined where no reason is known. */
export function riskOf({ kind, name }: Subject): string | undefined {
  if (kind === 'tool') return name.includes('*') ? 'it covers tools that you have not seen' : RISKY_TOOLS[name];
  // A Windows path with spaces, which may have lost its quotes on the way here, is one word.
  const words = name.match(/^[a-z]:[\\/].*?\.(exe|cmd|bat)\b|("[^"]*"|'[^']*'|\S)+/gi) ?? [];
  return commandRisk(words.map((word) => word.replaceAll(/["']/g, '').toLowerCase()));
}

function commandRisk([path = '', ...args]: readonly string[]): string | undefined {
  if (/^\w+=/.test(path)) return 'any command can follow a variable';
  const program = programName(path);
  const [first = '', ...rest] = args;
  const always = PROGRAMS.find(([names]) => names.test(program));
  if (always) return `${program} ${always[1]}`;
  if (['--version', '--help'].includes(first)) return undefined;

  if (PACKAGE_RUNNERS.test(program)) return runnerRisk(program, args);
  if (INTERPRETERS.test(program)) {
    if (program.startsWith('py') && first === '-m') return runnerRisk(`${program} -m`, rest);
    return isNamed(first) ? undefined : `${program} runs any code unless the name of a script comes next`;
  }
  const risky = SUITES.find(([names]) => names.test(program))?.[1];
  if (!risky) return undefined;
  if (!isNamed(first)) return `${program} can do almost anything unless a subcommand comes next`;
  if (PACKAGE_MANAGERS.test(program) && RUNNING.test(first)) return runnerRisk(`${program} ${first}`, rest);
  return risky.test(first) ? `${program} ${first} can run other code, or do what cannot be undone` : undefined;
}

/** A runner is as risky as what it is told to run. */
const runnerRisk = (runner: string, args: readonly string[]): string | undefined =>
  isNamed(args[0]) ? commandRisk(args) : `${runner} runs any package or script unless its name comes next`;

const isNamed = (word = ''): boolean => /^[^-+]/.test(word);

/** "C:\Python\python3.12.exe" is "python". */
const programName = (path: string): string =>
  path
    .replace(/^.*[\\/]/, '')
    .replace(/\.(exe|cmd|bat|com|ps1)$/, '')
    .replace(/(?<=[a-z])(@.*|\d[\d.]*)$/, '');
