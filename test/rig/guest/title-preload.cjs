// Wine's console does not parse title escapes, so copy each to where Windows Terminal would put it.
const write = process.stdout.write.bind(process.stdout);

process.stdout.write = (chunk, ...rest) => {
  if (typeof chunk !== 'string') return write(chunk, ...rest);
  const text = chunk.replaceAll(/\x1b\][02];([^\x07]*)\x07/g, (_escape, title) => {
    process.title = title;
    return '';
  });
  return write(text, ...rest);
};
