// Plain JavaScript, as node.exe under Wine loads it too.
const { spawn } = require('node:child_process');

/** Runs a program on pipes and waits, as Gemini does, until they close: a child that holds them times out. */
exports.runProgram = (program, args, { env, cwd, input, holdStdin, verbatim, timeout = 60_000 }) =>
  new Promise((resolve, reject) => {
    const started = performance.now();
    const quoting = verbatim && { windowsVerbatimArguments: true, argv0: `"${program}"` };
    const child = spawn(program, args, { env, cwd, ...quoting });
    const output = { stdout: '', stderr: '' };
    for (const name of Object.keys(output))
      child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));

    const timer = setTimeout(() => {
      const fault = child.exitCode === null ? 'still runs' : 'has exited, but another process holds its pipes';
      reject(new Error(`After ${timeout} ms, ${program} ${fault}. Output: ${JSON.stringify(output)}`));
      child.kill('SIGKILL');
      for (const pipe of child.stdio) pipe.destroy();
    }, timeout);
    child.on('error', reject);
    child.on('close', (code) => {
      clearTimeout(timer);
      child.stdin.destroy();
      resolve({ code, ...output, ms: performance.now() - started });
    });

    // A program may exit without reading its input.
    child.stdin.on('error', () => {});
    if (input?.length) child.stdin.write(input);
    if (!holdStdin) child.stdin.end();
  });
