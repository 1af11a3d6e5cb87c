import { Printed } from '../../core/Printed';
import { timeOf } from '../../core/time';
import {
  Gateway,
  GatewayClass,
  HTTPRoute,
  Ingress,
  IngressClass,
  IPAddressPool,
} from './kinds';

const ADDRESS = /(?:\S*[.:]\S+|localhost)?/;
const CONDITION = /(?:True|False|Unknown)?/;

export const printed: Printed[] = [
  {
    kind: Ingress,
    names: ['ing'],
    columns: [
      'NAME CLASS HOSTS ADDRESS PORTS AGE',
      'NAME HOSTS ADDRESS PORTS AGE',
    ],
    cells: {
      HOSTS: /\S+(?: \+ \d+ more\.\.\.)?/,
      ADDRESS,
      PORTS: /80(?:, 443)?/,
    },
    fields: { CLASS: 'spec.ingressClassName' },
    trouble: ({ ADDRESS: address, PORTS, AGE }, date) =>
      PORTS && !address
        ? { fault: 'has no address', since: timeOf(date(AGE)) }
        : undefined,
    // An address outlives its controller.
    showsOnlyTrouble: true,
  },
  {
    kind: IngressClass,
    columns: ['NAME CONTROLLER PARAMETERS AGE'],
    fields: { CONTROLLER: 'spec.controller' },
    showsOnlyTrouble: true,
  },
  {
    kind: Gateway,
    names: ['gtw'],
    columns: ['NAME CLASS ADDRESS PROGRAMMED AGE'],
    cells: { ADDRESS, PROGRAMMED: CONDITION },
    fields: { CLASS: 'spec.gatewayClassName' },
    trouble: ({ PROGRAMMED = 'True', AGE }, date) =>
      PROGRAMMED === 'True'
        ? undefined
        : { fault: 'is not programmed', since: timeOf(date(AGE)) },
  },
  {
    kind: GatewayClass,
    names: ['gc'],
    columns: ['NAME CONTROLLER ACCEPTED AGE | DESCRIPTION'],
    cells: { ACCEPTED: CONDITION },
    fields: { CONTROLLER: 'spec.controllerName' },
    trouble: ({ ACCEPTED = 'True', AGE }, date) =>
      ACCEPTED === 'True'
        ? undefined
        : { fault: 'is not accepted', since: timeOf(date(AGE)) },
  },
  {
    kind: HTTPRoute,
    columns: ['NAME HOSTNAMES AGE'],
    cells: { HOSTNAMES: /(?:\[\S*\])?/ },
    showsOnlyTrouble: true,
  },
  {
    kind: IPAddressPool,
    columns: ['NAME AUTO_ASSIGN AVOID_BUGGY_IPS ADDRESSES'],
    showsOnlyTrouble: true,
  },
];
