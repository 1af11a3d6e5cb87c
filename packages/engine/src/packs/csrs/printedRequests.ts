import { ClusterView } from '../../core/ClusterView';
import { Message } from '../../core/Message';
import { Printed } from '../../core/Printed';
import { refsOf } from '../../core/refs';
import {
  KUBELET_CLIENT,
  nodeOfRequest,
  openRequests,
  requestChains,
  requestState,
} from '../../model/certificateRequests';
import { CertificateSigningRequest } from '../../model/kinds/core';

/** A row does not show its subject, so of a requester that several hosts share, one's certificate says nothing of another's. */
function doubt(state: ClusterView): string | undefined {
  const open = new Set(state.memo(openRequests));
  const waiting = state.memo(requestChains).flatMap(chain => {
    const issued = nodeOfRequest(chain[0])
      ? chain.findLastIndex(each => requestState(each) === 'Issued')
      : -1;
    return chain
      .slice(issued + 1)
      .filter(
        each => state.isRow(each) && !each.status.issued && !open.has(each),
      );
  });
  return waiting.length
    ? 'A CSR got no certificate, and the text does not show whether a host still waits for it. Run `kubectl get csr,nodes -o json` and pass that.'
    : undefined;
}

export const printedRequests: Printed = {
  kind: CertificateSigningRequest,
  columns: [
    'NAME AGE SIGNERNAME REQUESTOR REQUESTEDDURATION CONDITION',
    'NAME AGE SIGNERNAME REQUESTOR CONDITION',
    'NAME AGE REQUESTOR CONDITION',
  ],
  cells: {
    SIGNERNAME: /\S+\/\S+|<none>/,
    REQUESTEDDURATION: /<none>|\d\w+/,
    CONDITION: /(?:Pending|Approved|Denied)(?:,\w+)*/,
  },
  knownBy: /^Requesting User:/m,
  asRow: text => ({
    SIGNERNAME: text.value('Signer'),
    REQUESTOR: text.value('Requesting User'),
    CONDITION: text.value('Status'),
    SUBJECT: text.entries.find(each => each.key === 'Common Name')?.value,
  }),
  fromRow: ({ SIGNERNAME, REQUESTOR, SUBJECT, CONDITION = '' }) => ({
    spec: {
      signerName: SIGNERNAME,
      username: REQUESTOR,
      requested: SUBJECT && { commonName: SUBJECT },
    },
    status: {
      issued: CONDITION.includes('Issued'),
      conditions: CONDITION.match(/Approved|Denied|Failed/g)?.map(type => ({
        type,
        reason: type,
      })),
    },
  }),
  trouble: () => undefined,
  doubt,
};

/** A kubelet that has no serving certificate ends the handshake with an internal error. */
export const unservedKubelets: Message = {
  rank: 31,
  mentions: (text, state) =>
    /:10250\/\S* remote error: tls: internal error/.test(text)
      ? refsOf(
          state
            .memo(openRequests)
            .findLast(each => each.spec.signerName !== KUBELET_CLIENT),
        )
      : [],
};
