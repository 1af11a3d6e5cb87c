import {
  CompilerState,
  Extractor,
  ExtractorConfig,
  ExtractorLogLevel,
} from '@microsoft/api-extractor';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Manifest, publishedPackages } from '../publishedPackages';
import { repoRoot } from '../repoRoot';

// Compares what each published package exports with its committed report; `--write` renews the reports.

const write = process.argv.includes('--write');

/** A package's entry points by subpath, as the declaration files that tsc made of them. */
function declarations(folder: string, manifest: Manifest): [string, string][] {
  return Object.entries(manifest.exports ?? { '.': manifest.main })
    .filter(([, source]) => /\.tsx?$/.test(source))
    .map(([subpath, source]) => [
      subpath.slice(1),
      join(repoRoot, 'dist-types', folder, source.replace(/\.tsx?$/, '.d.ts')),
    ]);
}

const entries = publishedPackages()
  // A command's interface is its flags and output.
  .filter(({ folder }) => folder !== 'packages/cli')
  .flatMap(({ folder, manifest }) =>
    declarations(folder, manifest).map(([subpath, file]) => ({
      folder: join(repoRoot, folder),
      module: manifest.name + subpath,
      report: `report${subpath.replace('/', '-')}`,
      file,
    })),
  );

const tsconfig = {
  extends: './tsconfig.json',
  include: [],
  files: entries.map(({ file }) => file),
  compilerOptions: {
    types: ['node'],
    paths: Object.fromEntries(
      entries.map(({ module, file }) => [module, [file]]),
    ),
  },
};

const configs = entries.map(({ folder, report, file }) =>
  ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(folder, 'package.json'),
    configObject: {
      projectFolder: repoRoot,
      mainEntryPointFilePath: file,
      newlineKind: 'lf',
      compiler: { overrideTsconfig: tsconfig },
      apiReport: {
        enabled: true,
        reportFileName: report,
        reportFolder: folder,
        reportTempFolder: join(
          repoRoot,
          '.tools/api-reports',
          report,
          folder.slice(repoRoot.length),
        ),
        // A type that an export mentions is part of the promise, even where it has no name outside.
        includeForgottenExports: true,
      },
      messages: {
        compilerMessageReporting: {
          default: { logLevel: ExtractorLogLevel.Error },
        },
        extractorMessageReporting: {
          default: { logLevel: ExtractorLogLevel.Error },
          'ae-forgotten-export': { logLevel: ExtractorLogLevel.None },
          'ae-undocumented': { logLevel: ExtractorLogLevel.None },
          // Every export is public, tagged or not.
          'ae-missing-release-tag': { logLevel: ExtractorLogLevel.None },
          'ae-unresolved-link': { logLevel: ExtractorLogLevel.None },
        },
      },
    },
  }),
);

/**
 * tsc prints inferred unions, and the keys mapped from one (the translations), in the
 * order in which it met the members, which any change of the source may change. So would an incremental build.
 */
function sortInferredTypes(folder: string): void {
  for (const name of readdirSync(folder).filter(each =>
    each.endsWith('.d.ts'),
  )) {
    const file = join(folder, name);
    const sorted = readFileSync(file, 'utf8')
      .replace(/"[\w-]+"(?: \| "[\w-]+")+/g, union =>
        union.split(' | ').sort().join(' | '),
      )
      .replace(
        /(?:^ *readonly \S+: ".*";\n)+/gm,
        keys => `${keys.trimEnd().split('\n').sort().join('\n')}\n`,
      );
    writeFileSync(file, sorted);
  }
}

entries.forEach(({ file }) => sortInferredTypes(dirname(file)));

const compilerState = CompilerState.create(configs[0], {
  additionalEntryPoints: tsconfig.files,
});
for (const [index, config] of configs.entries()) {
  const result = Extractor.invoke(config, {
    compilerState,
    localBuild: write,
    printApiReportDiff: !write,
    messageCallback: message => {
      message.handled = [
        'console-preamble',
        'console-api-report-not-copied',
      ].includes(message.messageId);
    },
  });
  if (result.apiReportChanged && !write) {
    console.error(
      `The exports of ${entries[index].module} differ from its report. If that is meant, run ./dev api-reports.`,
    );
  }
  if (!result.succeeded || (result.apiReportChanged && !write))
    process.exitCode = 1;
}
