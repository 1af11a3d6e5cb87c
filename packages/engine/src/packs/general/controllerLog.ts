import { LogWriter } from '../../core/LogWriter';
import { Message, progress } from '../../core/Message';
import { CONTROLLER_PHRASES, WRITER } from '../../model/logs/logObjects';

/** Kubernetes' controllers and scheduler, and the libraries that all components share. */
// prettier-ignore
export const controllerLog: LogWriter = {
  phrases: ['Successfully bound pod', 'garbagecollector.go', 'replica_set.go', 'controllermanager.go', ...CONTROLLER_PHRASES],
  startUp: ['Golang settings', 'tarting manager', 'Neither --kubeconfig', 'Generated self-signed cert', 'ttempting to acquire leader lease'],
  routine: [
    'aiting for caches to sync',
    'Starting EventSource',
    'Starting Controller',
    'tarting workers',
    'Finished syncing',
    'Successfully bound pod',
    'Event occurred',
    'Event(v1.ObjectReference',
    'acquire lease',
    'became leader',
    'denied the request',
    'the object has been modified',
    'erving webhook server',
    'http: TLS handshake error',
    'history has been cleared',
    'client-side throttling',
    'Throttling request took',
    'is deprecated in v1.',
  ],
  noise: [
    // Clients that hang up
    /TLS handshake error.{0,200}(?:EOF|reset by peer|i\/o timeout|broken pipe)|client disconnected|stream closed|stream error: stream ID \d+; CANCEL|transport is closing/,
    /(?:readfrom|proxying data|copying from).{0,200}use of closed network connection/,
    /Proxy error: write failed: .{0,200}(?:broken pipe|reset by peer)/,
    // Watches that start over
    /[Ff]ailed to watch.{0,500}context canceled|ended with: .{0,200}context canceled/,
    /has been compacted|history has been cleared|too old resource version|resourceVersion for the provided watch is too old|very short watch|Unexpected EOF during watch|ended with: .{0,200}(?:GOAWAY|unexpected EOF|INTERNAL_ERROR)/,
    // An object that was replaced meanwhile
    /Precondition failed: UID/,
    // Caches that lag, and controllers that need a cloud
    /informer cache is out of date|no cloud provider provided|Failed to (?:update|set) statusUpdateNeeded/,
    /is being terminated|after stop sequence was engaged|nodePortAddresses is unset/,
  ],
  passing: [/TLS handshake error|already exists|" not found|broken pipe|connection reset by peer/],
  failures: [/\b[Ff]ailed\b|\berr(?:or)?"?[=:]/],
};

/** Steps of a start-up that show earlier trouble to be over. */
export const startUpMessages: Message = {
  rank: 160,
  triggers: [
    'aches are synced',
    'Caches populated',
    'Starting workers',
    'Serving securely',
  ],
  read: record =>
    progress(
      record.has('Serving securely') ? 'serving' : 'caches-synced',
      WRITER,
    ),
};
