import { run } from './run';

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
