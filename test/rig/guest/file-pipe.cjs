// A file that one side of Wine appends to and the other reads, as no pipe crosses between them.
const { readFileSync } = require('node:fs');

/** Returns a function that writes to `stream` what has been added to `file` since its last call. */
exports.follow = (file, stream) => {
  let passed = 0;
  return () => {
    const added = readFileSync(file).subarray(passed);
    passed += added.length;
    if (added.length > 0) stream.write(added);
  };
};
