import {
  ClusterHealth,
  UploadDiagnosis,
} from '@cluster-health/backstage-plugin-cluster-health-common';
import { optionsFor, toMarkdown } from '@cluster-health/engine';
import { Readable } from 'node:stream';
import { Context } from '../context/Context';
import { presentOutlook } from '../reading/presentOutlook';
import { refusal } from '../util/refusal';
import { SECOND } from '../util/time';
import { diagnoseInChild } from './diagnoseInChild';

const MEGABYTE = 1024 * 1024;
const USE_THE_CLI = "Use the command 'cluster-health diagnose' for it.";

/** Diagnoses uploads within the configured limits, and keeps nothing of them. */
export class Uploads {
  private running = 0;

  constructor(private readonly context: Context) {}

  get maxBytes(): number {
    return Math.floor(
      this.context.settings.current.uploads.maxMegabytes * MEGABYTE,
    );
  }

  async diagnose(upload: {
    name: string;
    body: Readable;
    declaredBytes: number;
    /** Aborts when the caller has gone. */
    signal: AbortSignal;
  }): Promise<UploadDiagnosis> {
    const settings = this.context.settings.current;
    const limits = settings.uploads;
    const { maxBytes } = this;
    const tooLarge = refusal(
      'PayloadTooLargeError',
      413,
      `The upload is larger than ${limits.maxMegabytes} MiB (clusterHealth.uploads.maxMegabytes). ${USE_THE_CLI}`,
    );
    upload.signal.throwIfAborted();
    if (upload.declaredBytes > maxBytes) throw tooLarge;
    if (this.running >= limits.maxConcurrent) {
      throw refusal(
        'TooManyRequestsError',
        429,
        'Other uploads are being diagnosed. Try again in a moment.',
      );
    }

    const limit = new AbortController();
    const timer = setTimeout(() => {
      const message = `The upload was not diagnosed within ${limits.timeoutSeconds} s (clusterHealth.uploads.timeoutSeconds). ${USE_THE_CLI}`;
      limit.abort(refusal('TimeoutError', 422, message));
    }, limits.timeoutSeconds * SECOND);
    let bytes = 0;
    upload.body.on('data', (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes > maxBytes) limit.abort(tooLarge);
    });

    this.running++;
    try {
      const report = await diagnoseInChild(
        {
          name: upload.name,
          body: upload.body,
          options: optionsFor(settings),
          resourceChecks: this.context.extensions.resourceChecks,
        },
        AbortSignal.any([limit.signal, upload.signal]),
      );
      const cluster = this.withPortalLinks(report);
      return { cluster, markdown: toMarkdown(cluster) };
    } finally {
      this.running--;
      clearTimeout(timer);
    }
  }

  private withPortalLinks(cluster: ClusterHealth): ClusterHealth {
    const { links } = this.context;
    const { incidents, outlook } = cluster;
    return {
      ...cluster,
      incidents: incidents.map(each => ({
        ...each,
        runbook: links.runbookAbout(each, ''),
      })),
      outlook:
        outlook && presentOutlook(outlook, { name: '', stale: false }, links),
    };
  }
}
