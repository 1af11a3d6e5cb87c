import { ClusterHealth } from './report';

/**
 * `POST /diagnose?name=FILE-NAME`, whose body is the file or the pasted text
 * as `application/octet-stream`.
 *
 * @public
 */
export interface UploadDiagnosis {
  cluster: ClusterHealth;
  /** The same report, for pasting into a ticket. */
  markdown: string;
}

/**
 * `GET /diagnose/limits`.
 *
 * @public
 */
export interface UploadLimits {
  /** The largest body that `POST /diagnose` takes. */
  maxBytes: number;
}
