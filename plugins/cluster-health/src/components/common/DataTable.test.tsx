import { fireEvent, screen, waitFor } from '@testing-library/react';
import { renderInPortal } from '../../__testUtils__/renderInPortal';
import { useUrlState } from '../../hooks/useUrlState';
import { DataTable } from './DataTable';

const NAMES = ['b', 'e', 'a', 'd', 'c'];

/** Cuts a page of two as a server would. */
function Leases() {
  const url = useUrlState('leases.');
  const all = url.get('sort') ? [...NAMES].sort() : [...NAMES];
  if (url.get('sort') === '-name') all.reverse();
  return (
    <DataTable
      label="Leases"
      url={url}
      pageSize={2}
      total={all.length}
      rows={all.slice(2 * url.page - 2, 2 * url.page)}
      columns={[{ title: 'Name', sort: 'name', cell: name => name }]}
    />
  );
}

const names = () =>
  screen.queryAllByRole('rowheader').map(cell => cell.textContent);
const press = name => fireEvent.click(screen.getByRole('button', { name }));

describe('DataTable', () => {
  it('asks through the URL for a page and an order', async () => {
    const portal = await renderInPortal(<Leases />, { path: '/?page=7' });
    expect(screen.getByRole('table', { name: 'Leases' })).toBeVisible();
    press('Next page');
    expect(names()).toEqual(['a', 'd']);
    expect(screen.getByText('3–4 of 5')).toBeVisible();
    press(/^Name/);
    expect(names()).toEqual(['a', 'b']);
    press(/sorted ascending/);
    expect(names()).toEqual(['e', 'd']);
    expect(portal.location.search).toBe('?page=7&leases.sort=-name');
    press(/sorted descending/);
    expect(names()).toEqual(['b', 'e']);
  });

  it('asks for the last page in place of one beyond it', async () => {
    await renderInPortal(<Leases />, { path: '/?leases.page=9' });
    await waitFor(() => expect(names()).toEqual(['c']));
  });
});
