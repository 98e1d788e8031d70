// Runs inside a process of toastbell's. When a file asks for it, it writes how many bytes survive a collection.
{
  const { existsSync, rmSync, writeFileSync } = require('node:fs');
  const file = require('node:path').join(process.env.TOASTBELL_HOME, `heap-${process.pid}`);
  setInterval(() => {
    if (!existsSync(`${file}.wanted`)) return;
    rmSync(`${file}.wanted`);
    require('node:v8').setFlagsFromString('--expose-gc');
    const collect = require('node:vm').runInNewContext('gc');
    // The second frees what the first has let go of outside the heap.
    collect();
    collect();
    const { heapUsed, external } = process.memoryUsage();
    // Code goes on being compiled for long after the warm-up.
    const code = require('node:v8').getHeapCodeStatistics();
    writeFileSync(file, String(heapUsed + external - code.code_and_metadata_size - code.bytecode_and_metadata_size));
  }, 250).unref();
}
