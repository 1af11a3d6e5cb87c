import { basename } from 'node:path';
import { listRunbooks } from '../monitor/registryFor';
import { runbookFile } from './runbookLibrary';

it('links each built-in runbook to its own file when added checks have taken its id', () => {
  const ids = listRunbooks().map(each => each.id);
  expect(
    listRunbooks(ids).map(each => basename(runbookFile(each.id), '.md')),
  ).toEqual(ids);
});

it('links an added check to the general runbook', () => {
  expect(basename(runbookFile('ours'))).toBe('resource-unwell.md');
});
