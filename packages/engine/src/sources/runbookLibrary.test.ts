import { basename } from 'node:path';
import { listRunbooks } from '../monitor/registryFor';
import { runbookFile } from './runbookLibrary';

it('links each built-in runbook to its own file when added checks have taken its id', () => {
  const ids = listRunbooks().map(each => each.id);
  expect(
    listRunbooks(ids).map(each => basename(runbookFile(each.id, ids), '.md')),
  ).toEqual(ids);
});

it.each(['ours', 'csv-failed'])(
  'links the added check %s to the general runbook',
  id => {
    expect(basename(runbookFile(id, [id]))).toBe('resource-unwell.md');
  },
);
