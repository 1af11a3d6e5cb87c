import { useSearchParams } from 'react-router-dom';

export interface UrlState {
  /** Empty when the parameter is not set. */
  get(name: string): string;
  /** The parameter `page`, from 1. */
  page: number;
  /** An empty value removes its parameter. Any change leads back to the first page. */
  set(changes: Record<string, string>): void;
}

/**
 * A view's settings, kept in the URL's query so that the view can be shared.
 * Views on one page each have a `prefix` for their parameters.
 */
export function useUrlState(prefix = ''): UrlState {
  const [params, setParams] = useSearchParams();
  const get = (name: string) => params.get(prefix + name) ?? '';
  return {
    get,
    page: Math.max(1, Number.parseInt(get('page'), 10) || 1),
    set: changes => {
      const next = new URLSearchParams(params);
      for (const [name, value] of Object.entries({ page: '', ...changes })) {
        if (value) next.set(prefix + name, value);
        else next.delete(prefix + name);
      }
      setParams(next, { replace: true });
    },
  };
}
