import { setFlagsFromString } from 'node:v8';
import { run } from './run';

// Left alone, V8 lets the garbage of a large input pile up to several times
// what is kept. These halve the peak at no cost in speed.
setFlagsFromString('--semi-space-growth-factor=1');
setFlagsFromString('--heap-growing-percent=40');

// A reader such as `head` may leave early; the exit status still tells the result.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  process.stderr.write(
    `cluster-health: cannot write the output: ${error.message}\n`,
  );
  process.exit(3);
});

// Not `process.exit`, which would cut short what a pipe has yet to take.
run(process.argv.slice(2), process).then(status => {
  process.exitCode = status;
});
