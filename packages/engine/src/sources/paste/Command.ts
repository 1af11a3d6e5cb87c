/** What a command line says of its output. */
export interface Command {
  /** `get`, `describe`, `logs` and so on; for another program, its name. */
  verb: string;
  /** As typed: `po`, `csv,sub` or `all`. */
  resource?: string;
  /** Set if it asks for one object. */
  name?: string;
  namespace?: string;
  allNamespaces?: boolean;
}

const PROMPT = String.raw`(?:PS [^>]{1,200}>|[A-Z]:\\[^>]{0,200}>|(?:\([^)]{1,60}\) ?)?(?:\[[^\]]{1,100}\]|[^\s"'{]{0,120}(?: [~/\w.-]{1,80})?) ?[$#%❯»λ]|[>+]{1,3}|➜ .{0,80}?(?= (?:sudo|kubectl|oc|k) ))`;
const WRAPPERS = String.raw`(?:(?:sudo|time|watch|microk8s|minikube|k3s|k0s|[A-Z_]+=\S*) ){0,4}`;
const KUBECTL = String.raw`(?:\S{0,100}[/.])?(?:kubectl|kubecolor|oc|kc|k)(?:\.exe)?`;
const OTHERS =
  'etcdctl|helm|journalctl|kubeadm|crictl|curl|systemctl|operator-sdk|flux|istioctl';
const TYPED = new RegExp(
  `^(${PROMPT} ?)?${WRAPPERS}(?:${KUBECTL} (.*)|(${OTHERS}) )`,
);
/** Any other program, after a prompt that is no heading, comment or quote. */
const AFTER_PROMPT =
  /^(?:\$|❯|\[\S{1,100}@[^\]]{1,100}\] ?[$#]|\S{1,100}@\S{1,200} ?[$#%])(?: ([\w./-]+)|$)/;
const IN_PROSE = new RegExp(
  String.raw`\`${KUBECTL} ([^\`]*)\`|\b${KUBECTL} ((?:get|describe|logs) .*?)(?: ,|, |[.:]?$)`,
);
const VERB =
  /^(?:get|describe|logs|events|apply|create|delete|edit|patch|exec|run|top|adm|rollout|drain|version|cluster-info|api-resources|certificate|wait|scale|label|debug|port-forward|login|cp|auth|config)$/;
const TAKES_VALUE =
  /^(?:-[nolcfL]|--(?:namespace|output|selector|container|context|kubeconfig|field-selector|sort-by|tail|since|for|raw|as))$/;
export const OBJECT_NAME = /^[a-z0-9][\w.:-]{0,252}$/;

function ofKubectl(args: string): Command | undefined {
  const words = args
    .split(/[|;>&]/)[0]
    .trim()
    .split(' ');
  const named: string[] = [];
  let namespace: string | undefined;
  for (let i = 0; i < words.length; i++) {
    const word = words[i];
    const isFollow = word === '-f' && named[0] === 'logs';
    const value = TAKES_VALUE.test(word) && !isFollow ? words[++i] : undefined;
    const flag = /^(?:-n|--namespace)=?(.*)$/.exec(word);
    if (flag) namespace = value ?? flag[1];
    else if (!word.startsWith('-')) named.push(word);
  }
  const [verb, first = '', ...rest] = named;
  if (!VERB.test(verb)) return undefined;
  const target =
    verb === 'logs' && !first.includes('/') ? `pod/${first}` : first;
  const [resource, name = rest.length === 1 ? rest[0] : ''] = target.split('/');
  const valid = (word = '') => (OBJECT_NAME.test(word) ? word : undefined);
  return {
    verb,
    resource: resource || undefined,
    name: valid(name),
    namespace: valid(namespace),
    allNamespaces: words.some(word => /^(?:-A|--all-namespaces)/.test(word)),
  };
}

/** The command on a line of a terminal, whose spaces are collapsed. */
export function commandOn(line: string): Command | undefined {
  const [, prompt, args, program] = TYPED.exec(line) ?? [];
  if (args) return ofKubectl(args) ?? (prompt ? { verb: '' } : undefined);
  // A sentence may begin with a program's name too.
  if (program && (prompt || / -|^\S+ \S+ \S+$/.test(line)))
    return { verb: program };
  const other = AFTER_PROMPT.exec(line);
  return other ? { verb: other[1] ?? '' } : undefined;
}

/** The command that a sentence announces, as in "Output of `kubectl get pods`:". */
export function commandInProse(line: string): Command | undefined {
  const [, quoted, bare] = IN_PROSE.exec(line) ?? [];
  return quoted || bare ? ofKubectl(quoted ?? bare) : undefined;
}
