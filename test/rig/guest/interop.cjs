// Stands in WSL for a Windows program: it has a tab start the real one, and passes its streams on as they come.
const { appendFileSync, mkdtempSync, writeFileSync } = require('node:fs');
const { connect } = require('node:net');
const { join } = require('node:path');
const { follow } = require('./file-pipe.cjs');

exports.runOnWindows = (socket, program, args) => {
  const folder = mkdtempSync(`${socket}-`);
  for (const name of ['stdin', 'stdout', 'stderr']) writeFileSync(join(folder, name), '');
  process.stdin.on('data', (chunk) => appendFileSync(join(folder, 'stdin'), chunk));
  process.stdin.on('end', () => writeFileSync(join(folder, 'end'), ''));
  const followers = ['stdout', 'stderr'].map((name) => follow(join(folder, name), process[name]));
  const pass = () => followers.forEach((follower) => follower());
  setInterval(pass, 10);

  const tab = connect(socket);
  tab.write(JSON.stringify({ program, args, folder }));
  tab.on('data', (code) => (pass(), process.stdout.write('', () => process.exit(Number(code)))));
  tab.on('close', () => process.exit(126)).on('error', () => {});
};
