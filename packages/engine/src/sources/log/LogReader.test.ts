import fc from 'fast-check';
import { builtIn } from '../../packs';
import {
  digestOf,
  iso,
  json,
  klog,
  logfmt,
  repeat,
  START,
  webhookError,
} from './__testUtils__/logs';
import { WINDOW } from './LineSplitter';
import { LogReader } from './LogReader';
import { looksLikeLog } from './looksLikeLog';
import { OBJECTS_PER_TOPIC } from './ObservationTally';
import { TriggerIndex } from './TriggerIndex';

const ERROR = webhookError('no endpoints available for service "guard"');
const quoted = JSON.stringify(ERROR);
const epoch = (second: number) => START / 1000 + second;

const FORMATS: Record<string, (second: number) => string> = {
  klog: s => klog(s, ERROR),
  'structured klog': s => klog(s, `"Unhandled Error" err=${quoted} logger="x"`),
  'a klog value of several lines': s =>
    klog(s, `"Unhandled Error" err=<\n\t${ERROR}\n > logger="x"`),
  logfmt: s => logfmt(s, 'sync failed', `error=${quoted} id=1`),
  JSON: s => json(s, 'Reconciler error', { error: ERROR }),
  'JSON with epoch seconds': s => json(s, ERROR, { ts: epoch(s) }),
  'JSON with epoch milliseconds': s =>
    JSON.stringify({ ts: epoch(s) * 1000, err: ERROR }),
  'JSON with a zone': s =>
    json(s, ERROR, { ts: iso(s - 12600).replace('Z', '-0330') }),
  "zap's console form": s =>
    `${iso(s)}\tERROR\tReconciler error\t{"error": ${quoted}}`,
  capnslog: s =>
    `${iso(s).replace('T', ' ').replace('Z', '')} E | pkg: ${ERROR}`,
  'kubectl --timestamps --prefix': s =>
    `[pod/a/b] ${iso(s)} ${klog(s + 7200, ERROR)}`,
  'CRI pieces': s =>
    `${iso(s)} stderr P ${klog(s, ERROR.slice(0, 9))}\n${iso(s)} stderr F ${ERROR.slice(9)}`,
  Docker: s => JSON.stringify({ log: `${klog(s, ERROR)}\n`, time: iso(s) }),
  journald: s =>
    `Jun 10 ${iso(s).slice(11, 19)} node-1 k3s[77]: ${klog(s, ERROR)}`,
  'colour codes and CRLF': s => `\x1b[31m${klog(s, ERROR)}\x1b[0m\r`,
  'a Markdown quote': s => `> > ${FORMATS.JSON(s)}`,
  "stern's prefix": s => `api-7d9f server ${klog(s, ERROR)}`,
  "Compose's prefix": s => `api-1   | ${FORMATS.logfmt(s)}`,
  "a terminal's frame": s => `│ server ${klog(s, ERROR)}`,
  "Talos's prefix": s => `10.0.0.9: ${FORMATS.JSON(s)}`,
  'tabs as spaces': s => `${iso(s)}    error    sync    {"error": ${quoted}}`,
  'syslog without a process id': s =>
    `Jun 10 ${iso(s).slice(11, 19)} node-1 kubelet: ${klog(s, ERROR)}`,
  'an indented paste': s => `    ${klog(s, ERROR)}`,
};

function expectThreeFailures(text: string | string[]) {
  const { observations, endsAt } = digestOf(text);
  expect(observations).toMatchObject([
    {
      topic: 'log-webhook-failing',
      object: { kind: 'Webhook', name: 'pods.guard.test' },
      count: 3,
      first: { at: START },
      last: { at: START + 60_000 },
      facts: { message: expect.stringMatching(/^no endpoints .* "guard"/) },
    },
  ]);
  expect(endsAt).toBe(START + 60_000);
}

describe('LogReader', () => {
  it.each(Object.keys(FORMATS))('reads %s', format => {
    const lines = repeat(3, 30, FORMATS[format]);
    expectThreeFailures(lines);
    expect(looksLikeLog(lines[0])).toBe(true);
  });

  it.each([
    'klog',
    'logfmt',
    'JSON',
    "zap's console form",
    'capnslog',
    'journald',
  ])('reads %s flattened onto one line', format => {
    const text = repeat(3, 30, FORMATS[format]).join(' ').replace(/\s+/g, ' ');
    expectThreeFailures(text);
    expect(digestOf(text).observations[0].last.line).toBe(1);
  });

  it('reads a flattened log that is far longer than its window', () => {
    const text = repeat(2000, 1, FORMATS.klog).join(' ');
    expect(text.length).toBeGreaterThan(5 * WINDOW);
    expect(digestOf(text).observations[0].count).toBe(2000);
  });

  it.each(["stern's prefix", "Compose's prefix", 'a Markdown quote'])(
    'makes no record of %s',
    format => {
      expect(digestOf(repeat(3, 30, FORMATS[format])).records).toBe(3);
    },
  );

  it('finds the record after an endless one', () => {
    const text = `${klog(0, 'x'.repeat(3 * WINDOW), 'I')} ${klog(1, ERROR)}`;
    expect(digestOf(text).observations[0].count).toBe(1);
  });

  it('passes over fences, prompts and shell traces, and still counts their lines', () => {
    const digest = digestOf([
      '```',
      '$ kubectl logs api',
      '+ exec api',
      klog(0, ERROR),
      '```',
    ]);
    expect(digest.records).toBe(1);
    expect(digest.observations[0].first.line).toBe(4);
  });

  it("takes klog's year and zone from a dated record before or after it", () => {
    const options = { referenceTime: Date.UTC(2031, 0) };
    const local = klog(2 * 3600, ERROR);
    for (const lines of [
      [local, json(1, 'up')],
      [json(-1, 'up'), local],
    ])
      expect(digestOf(lines, options).observations[0].last.at).toBe(START);
  });

  it('follows klog over the new year', () => {
    const { observations } = digestOf([
      `E1231 23:59:50.000000 1 a.go:1] ${ERROR}`,
      `E0101 00:00:10.000000 1 a.go:1] ${ERROR}`,
    ]);
    expect(observations[0].first.at).toBe(Date.UTC(2025, 11, 31, 23, 59, 50));
    expect(observations[0].last.at).toBe(Date.UTC(2026, 0, 1, 0, 0, 10));
  });

  it('measures silence to the end of each log, where several are pasted in a row', () => {
    const lines = [
      json(0, 'up'),
      json(600, ERROR),
      json(0, 'up'),
      json(3000, 'up'),
    ];
    expect(digestOf(lines).observations[0].quietFor).toBe(0);
  });

  it("recognises routine lines, and nothing in a stranger's log", () => {
    expect(digestOf(json(0, 'compact tree index')).recognised).toBe(true);
    expect(digestOf([klog(0, 'order 12 failed'), 'GET / 200']).recognised).toBe(
      false,
    );
  });

  it('keeps a persistent fault among any number of passing ones', () => {
    const { observations } = digestOf(
      repeat(2000, 1, s =>
        klog(s, webhookError('EOF', s % 10 ? `w${s}.test` : 'steady.test')),
      ),
    );
    expect(observations).toHaveLength(OBJECTS_PER_TOPIC);
    expect(
      observations.find(each => each.object.name === 'steady.test'),
    ).toMatchObject({ count: 200 });
  });

  it('masks all that it keeps', () => {
    const line = klog(0, webhookError('bad reply: password=hunter2'));
    const pod = { kind: 'Pod', name: 'a' };
    for (const digest of [digestOf(line), digestOf(line, { pod })]) {
      expect(JSON.stringify(digest)).toContain('password=[masked]');
      expect(JSON.stringify(digest)).not.toContain('hunter2');
    }
  });
});

describe("a pod's log", () => {
  const pod = { kind: 'Pod', namespace: 'shop', name: 'web' };
  const linesOf = (lines: string[]) =>
    digestOf(lines, { pod }).decisiveLines.map(each => each.log?.line);

  it('gives the panic and one of each error before it, and no observations', () => {
    const lines = [
      klog(0, 'starting', 'I'),
      klog(1, 'retry 1 failed'),
      klog(2, 'retry 2 failed'),
      'panic: nil map',
      'goroutine 1 [running]:',
      'main.main()',
    ];
    expect(linesOf(lines)).toEqual([3, 4]);
    expect(digestOf(lines, { pod })).toMatchObject({
      observations: [],
      decisiveLines: [{ object: pod, at: iso(2) }, { text: 'panic: nil map' }],
    });
  });

  it('gives the last lines if none is an error', () => {
    expect(linesOf(['one', 'two', 'three'])).toEqual([2, 3]);
  });

  it('shows no part of a key, even if the tail begins inside it', () => {
    const body = ['Qk9EWQ'.repeat(10), 'TU9SRQ==', '-----END PRIVATE KEY-----'];
    for (const lines of [['-----BEGIN PRIVATE KEY-----', ...body], body])
      expect(JSON.stringify(digestOf(lines, { pod }))).not.toMatch(/Qk9E|TU9S/);
  });
});

describe('on any input', () => {
  const settings = { seed: 4, numRuns: 150 };
  const record = fc
    .tuple(fc.constantFrom(...Object.values(FORMATS)), fc.nat(5000))
    .map(([format, second]) => format(second));
  const fragment = fc.oneof(
    record,
    fc
      .tuple(record, fc.nat(200), fc.nat(200))
      .map(([text, a, b]) => text.slice(a, a + b)),
    fc
      .uint8Array({ maxLength: 60 })
      .map(bytes => Buffer.from(bytes).toString()),
    fc.constantFrom(
      '\n',
      '\r\n',
      ' ',
      '\t',
      '"',
      '\\',
      '\x1b[',
      '{"log":"',
      'Trace[1]: ',
      '(total time: ',
      'I9999 99:99:99.999',
      '9999-99-99T99:99:99Z ',
    ),
  );
  const text = fc.array(fragment, { maxLength: 30 }).map(each => each.join(''));

  function readInChunks(input: string, sizes: number[]) {
    const reader = new LogReader(builtIn, { referenceTime: START });
    for (let at = 0, i = 0; at < input.length; i++) {
      const end = at + sizes[i % sizes.length];
      reader.write(input.slice(at, end));
      at = end;
    }
    return reader.end();
  }

  it('does not throw, and gives valid times and short texts', () => {
    fc.assert(
      fc.property(text, input => {
        digestOf(input, { pod: { kind: 'Pod', name: 'a' } });
        const { endsAt, observations } = digestOf(input);
        expect(Number.isInteger(endsAt ?? 0)).toBe(true);
        for (const { last, quietFor } of observations) {
          expect(last.text.length).toBeLessThanOrEqual(600);
          expect(quietFor).toBeGreaterThanOrEqual(0);
        }
      }),
      { ...settings, numRuns: 500 },
    );
  });

  it('gives the same digest wherever the chunks end', () => {
    const long = text.map(each =>
      each
        .replaceAll('\n', ' ')
        .padEnd(2 * WINDOW + 7, `${each} `.replaceAll('\n', ' ')),
    );
    const sizes = fc.array(
      fc.oneof(
        fc.integer({ min: 1, max: 9 }),
        fc.integer({ min: 1, max: 2 * WINDOW }),
      ),
      { minLength: 1 },
    );
    fc.assert(
      fc.property(
        fc.oneof({ arbitrary: text, weight: 6 }, long),
        sizes,
        (input, cuts) => {
          expect(readInChunks(input, cuts)).toEqual(digestOf(input));
        },
      ),
      settings,
    );
  });

  /** The characters that searches pass over while `input` is read. */
  function workOf(input: string) {
    let work = 0;
    const { exec } = RegExp.prototype;
    const { match } = TriggerIndex.prototype;
    /* eslint-disable no-extend-native -- a spy would keep every call's arguments */
    RegExp.prototype.exec = function counted(subject: string) {
      const from = this.global ? this.lastIndex : 0;
      const found = exec.call(this, subject);
      work +=
        1 + (found ? found.index + found[0].length : subject.length) - from;
      return found;
    };
    TriggerIndex.prototype.match = function counted(subject: string) {
      work += subject.length;
      return match.call(this, subject);
    };
    try {
      readInChunks(input, [1000]);
    } finally {
      RegExp.prototype.exec = exec;
      TriggerIndex.prototype.match = match;
    }
    /* eslint-enable no-extend-native */
    return work;
  }

  it('does work in proportion to the size', () => {
    const unit = fc
      .array(fragment, { minLength: 1, maxLength: 4 })
      .map(each => `${each.join('')}.`);
    fc.assert(
      fc.property(unit, each => {
        const [small, large] = [2, 8].map(windows =>
          workOf(each.padEnd(windows * WINDOW, each)),
        );
        expect(small).toBeGreaterThan(WINDOW);
        expect(large).toBeLessThan(5 * small);
      }),
      { ...settings, numRuns: 12 },
    );
  });
});

describe('TriggerIndex', () => {
  it('finds exactly the phrases that are there', () => {
    const word = (minLength: number, maxLength: number) =>
      fc.string({ unit: fc.constantFrom('a', 'b', 'é'), minLength, maxLength });
    fc.assert(
      fc.property(
        fc.array(word(8, 12), { minLength: 1, maxLength: 100, size: 'max' }),
        word(0, 20),
        word(0, 20),
        (phrases, before, after) => {
          const haystack = before + phrases[0] + after;
          expect(
            new TriggerIndex(phrases, each => [each]).match(haystack),
          ).toEqual(phrases.filter(each => haystack.includes(each)));
        },
      ),
      { seed: 4 },
    );
  });
});
