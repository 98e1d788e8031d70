// npm runs this to build the package, also when it installs one from a git URL.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

const npm = (command) => execSync(`npm ${command}`, { stdio: ['ignore', 'inherit', 'inherit'] });

// Under --global, npm does not install what the build needs.
if (!existsSync('node_modules')) npm('ci --global=false --include=dev --ignore-scripts --no-audit --no-fund');
npm('run build');

// Under --global, npm also links its temporary clone in the package's place, unpacks into that link and then deletes
// the clone. It sets this variable only while it prepares a clone.
if (process.env._PACOTE_NO_PREPARE_ && process.env.npm_config_global === 'true') {
  const place = join(execSync('npm root', { encoding: 'utf8' }).trim(), 'toastbell');
  if (existsSync(place) && realpathSync(place) === realpathSync('.')) {
    unlinkSync(place);
    mkdirSync(place);
  }
}
