import { Check } from '../../core/Check';
import { ClusterView } from '../../core/ClusterView';
import { evidence } from '../../core/evidence';
import { Finding } from '../../core/Finding';
import { createdAt } from '../../core/objects';
import { listed, sentences } from '../../core/prose';
import { describeRef, ref, refOf } from '../../core/refs';
import { classesOf, CONTROLLERS, isRunningHere } from './components';
import { Ingress, IngressClass } from './kinds';
import { classNameOf } from './usersOf';

/** These controllers go by the name alone. */
const NEEDS_NO_CLASS = /^(contour|gce|gce-internal)$/;

function unserved(
  state: ClusterView,
  ingress: Ingress,
  name: string | undefined,
): Finding {
  const object = refOf(ingress);
  const classes = state.known(IngressClass).map(each => each.metadata.name);
  const fault = name
    ? `names the IngressClass ${name}, which does not exist`
    : 'names no IngressClass, and none is the default';
  return {
    object,
    severity: 'info',
    title: `${describeRef(object)} ${fault}`,
    explanation: sentences(
      `${describeRef(object)} ${fault}, so no controller serves it.`,
      classes.length
        ? `The cluster has ${listed(classes, 5)}.`
        : 'The cluster has no IngressClass.',
    ),
    evidence: [evidence(object, `spec.ingressClassName: ${name ?? 'not set'}`)],
    // One that has an address was served once, so its age does not date the fault.
    since: Ingress.unwell?.(ingress, state.now)
      ? createdAt(ingress)
      : undefined,
    reach: [],
    alike: {
      key: `ingress-class|${name}`,
      describe: ({ length }) => ({
        object: ref(
          IngressClass,
          name ?? (classes.length > 1 ? '*' : classes[0]),
        ),
        title: name
          ? `IngressClass ${name} does not exist, and ${length} Ingresses name it`
          : `No IngressClass is the default, and ${length} Ingresses name none`,
      }),
    },
  };
}

export const ingressClassMissing: Check = {
  id: 'ingress-class-missing',
  subject: 'ingress',
  finds:
    'Info; warning in three or more namespaces. An Ingress names a class that does not exist, or needs a default class and there is none.',
  graceSeconds: 600,
  *run(state) {
    const { items: classes, complete } = state.list(IngressClass);
    if (!complete) return;
    const strict = CONTROLLERS.filter(each => each.needsClass);
    // An address outlives the class, so it proves nothing once a controller has lost its own.
    const hasLostClass = strict.some(
      each => isRunningHere(state, each) && !classesOf(state, each).length,
    );
    const needsDefault =
      classes.length > 0 &&
      strict.flatMap(each => classesOf(state, each)).length === classes.length;
    for (const ingress of hasLostClass
      ? state.list(Ingress).items
      : state.known(Ingress)) {
      const name = ingress.spec.ingressClassName;
      const hasNoAddress = Ingress.unwell?.(ingress, state.now);
      const lacksClass = name
        ? (hasNoAddress || hasLostClass) &&
          !NEEDS_NO_CLASS.test(name) &&
          !classes.some(each => each.metadata.name === name)
        : hasNoAddress && needsDefault && !classNameOf(state, ingress);
      if (lacksClass && createdAt(ingress))
        yield unserved(state, ingress, name);
    }
  },
};
