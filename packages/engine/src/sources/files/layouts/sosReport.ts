import { ref } from '../../../core/refs';
import { Pod } from '../../../model/kinds/workloads';
import { DumpLayout, FileRole, IGNORED } from './FileRole';

/** A command's output is named for the command, with `_` for a space and `.` for a slash. */
const PATH = /^((?:.*?\/)??)sos_commands\/([^/]+)(\/.+)$/;
const PLUGIN = /^(?:kubernetes|openshift|origin|microshift|k3s|rke2|etcd)/;
const NAMESPACE = /_(?:--namespace|-n)[_=]([^_]+)/;
const POD_LOG = /_logs_(?:--namespace_[^_]+_)?([^_-][^_]*)/;
const NOT_FOR_US =
  /_(?:describe|config_view|--raw)(?:_|$)|_(?:secrets|configmaps)$|\/(?:secrets|configmaps)\/[^/]+\.yaml$/;

function roleOf(_: unknown, plugin: string, command: string): FileRole {
  if (!PLUGIN.test(plugin) || NOT_FOR_US.test(command)) return IGNORED;
  const pod = POD_LOG.exec(command)?.[1];
  return pod
    ? { is: 'podLog', pod: ref(Pod, pod, NAMESPACE.exec(command)?.[1]) }
    : { is: 'objects' };
}

/** A sosreport, most of which is about its host. */
export const sosReport: DumpLayout = { layout: 'sos', path: PATH, roleOf };
