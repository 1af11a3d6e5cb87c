import { setFlagsFromString } from 'node:v8';
import { EXIT } from './Command';
import { printable } from './output';
import { run } from './run';

// Left alone, V8 lets the garbage of a large input pile up to several times
// what is kept. These halve the peak at no cost in speed.
setFlagsFromString('--semi-space-growth-factor=1');
setFlagsFromString('--heap-growing-percent=40');

function abort(message: string): void {
  process.stderr.write(`cluster-health: ${printable(message)}\n`);
  process.exit(EXIT.unknown);
}

// Node's own statuses would read as a verdict: 1 for a crash, 0 for a run that stalls.
process.exitCode = EXIT.unknown;
process.on('uncaughtException', error => abort(String(error)));

// A reader such as `head` may leave early; the exit status still tells the result.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE')
    abort(`cannot write the output: ${error.message}`);
});

// Not `process.exit`, which would cut short what a pipe has yet to take.
run(process.argv.slice(2), process).then(status => {
  process.exitCode = status;
});
