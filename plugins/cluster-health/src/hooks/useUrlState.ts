import { useSearchParams } from 'react-router-dom';

export interface UrlState {
  /** Empty when the parameter is not set. */
  get(name: string): string;
  /** An empty value removes its parameter. Any change leads back to the first page. */
  set(changes: Record<string, string>): void;
}

/** A view's settings, kept in the URL's query so that the view can be shared. */
export function useUrlState(): UrlState {
  const [params, setParams] = useSearchParams();
  return {
    get: name => params.get(name) ?? '',
    set: changes => {
      const next = Object.entries({
        ...Object.fromEntries(params),
        page: '',
        ...changes,
      });
      setParams(
        next.filter(([, value]) => value),
        { replace: true },
      );
    },
  };
}
