// Stands for an agent's process: it runs each command that its parent sends as a child, and reports the result.
const { runProgram } = require('../run-program.cjs');

process.on('message', async ({ id, command, input }) => {
  process.send({ id, result: await runProgram('/bin/sh', ['-c', command], { input, timeout: 600_000 }) });
});
process.on('disconnect', () => process.kill(-process.pid, 'SIGKILL'));
