export type Queue = <T>(job: () => T | Promise<T>) => Promise<T>;

/** Runs jobs one at a time, in the order given. A job that fails does not stop the next. */
export function createQueue(): Queue {
  let last: Promise<unknown> = Promise.resolve();
  return (job) => {
    const result = last.then(job);
    last = result.catch(() => undefined);
    return result;
  };
}
