import { fireEvent, screen, waitFor } from '@testing-library/react';
import { parse } from 'papaparse';
import { incidentSummary, minutesAgo } from '../../__testUtils__/fixtures';
import { mockBackend } from '../../__testUtils__/mockBackend';
import { openPage } from '../../__testUtils__/renderInPortal';

const backend = mockBackend();

it('exports every page of what was asked for, and no cell is a formula', async () => {
  const titles = ['=1+1', ' @SUM(A1)', '-2\n+3', 'Plain, with "quotes"'];
  const all = Array.from({ length: 1002 }, (_, index) => ({
    ...incidentSummary({
      id: `id-${index}`,
      title: titles[index] ?? 'Other',
      resolvedAt: minutesAgo(2),
    }),
    cluster: '+prod',
  }));
  const requests = backend.on('GET /incidents', ({ url }) => {
    const [offset, limit] = ['offset', 'limit'].map(name =>
      Number(url.searchParams.get(name)),
    );
    return { incidents: all.slice(offset, offset + limit), total: all.length };
  });
  const files = [];
  URL.createObjectURL = blob => String(files.push(blob));
  URL.revokeObjectURL = () => {};
  jest.spyOn(HTMLAnchorElement.prototype, 'click').mockReturnValue();

  await openPage('/history?q=prod&period=7');
  await screen.findByText('1–25 of 1002');
  fireEvent.click(screen.getByText('Export CSV'));
  await waitFor(() => expect(files).toHaveLength(1));

  for (const { url } of requests) {
    expect(url.searchParams.get('search')).toBe('prod');
    const days =
      (Date.now() - Date.parse(url.searchParams.get('from'))) / 86_400_000;
    expect(days).toBeCloseTo(7, 1);
  }
  const { data } = parse(await files[0].text(), { header: true });
  expect(data).toHaveLength(1002);
  expect(data[0]).toMatchObject({ cluster: "'+prod", durationSeconds: '600' });
  expect(data.slice(0, 4).map(each => each.title)).toEqual([
    "'=1+1",
    "' @SUM(A1)",
    "'-2\n+3",
    'Plain, with "quotes"',
  ]);
});
