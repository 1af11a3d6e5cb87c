import { BlockerCheck } from '../../core/BlockerCheck';
import { formatMinor, minorVersion, nextMinor } from '../../core/minorVersion';
import { quote } from '../../core/prose';
import { describeRef, fullName, refOf } from '../../core/refs';
import { whyUnseen } from '../../model/whyUnseen';
import { ClusterServiceVersion } from './kinds';
import { MAX_OPENSHIFT } from './maxOpenShiftVersion';
import { holdOf, OperatorCondition } from './OperatorCondition';

const operatorMaxVersion: BlockerCheck = {
  id: 'operator-max-openshift-version',
  finds:
    "A CSV's `olm.maxOpenShiftVersion` is below the next version, or is no minor version.",
  *run(state, { version, distribution = '' }) {
    const target = nextMinor(version);
    if (!target || !['OpenShift', 'OKD'].includes(distribution)) return;
    yield* whyUnseen(state, ClusterServiceVersion);
    for (const csv of state.known(ClusterServiceVersion)) {
      const max = csv.metadata.annotations[MAX_OPENSHIFT];
      if (max === undefined) continue;
      const isValid = /^v?\d+(\.\d+(\.0)?)?$/.test(max);
      if (isValid && (minorVersion(`${max}.0`) ?? 0) >= target) continue;
      yield {
        object: refOf(csv),
        message: isValid
          ? `Operator ${fullName(csv.metadata)} supports OpenShift up to ${max}, so OLM holds back ${formatMinor(target)}.`
          : `Operator ${fullName(csv.metadata)} has the ${MAX_OPENSHIFT} ${quote(max)}, which is not MAJOR.MINOR, so OLM holds back every minor version.`,
      };
    }
  },
};

const operatorNotUpgradeable: BlockerCheck = {
  id: 'operator-not-upgradeable',
  finds: 'An OperatorCondition has `Upgradeable=False`, and no override.',
  *run(state) {
    if (state.known(ClusterServiceVersion).length)
      yield* whyUnseen(state, OperatorCondition);
    for (const each of state.known(OperatorCondition)) {
      const hold = holdOf(each);
      if (!hold) continue;
      yield {
        object: refOf(each),
        message: `${describeRef(each)} says that its operator must not be upgraded now: ${quote(hold.message ?? hold.reason)}`,
      };
    }
  },
};

export const operatorBlockers = [operatorMaxVersion, operatorNotUpgradeable];
