import { useEffect, useRef, useState } from 'react';
import { UrlState } from '../../hooks/useUrlState';
import { Field } from './Field';

interface SearchFieldProps {
  label: string;
  placeholder?: string;
  url: UrlState;
  parameter?: string;
}

/** A search whose text is kept in the URL. */
export function SearchField({
  url,
  parameter = 'q',
  ...props
}: SearchFieldProps): JSX.Element {
  const inUrl = url.get(parameter);
  const input = useRef<HTMLInputElement>(null);
  // The URL follows a moment behind, and would drop keys if it fed the input during typing.
  const [typed, setTyped] = useState(inUrl);
  useEffect(() => {
    if (document.activeElement !== input.current) setTyped(inUrl);
  }, [inUrl]);
  return (
    <Field
      {...props}
      type="search"
      inputProps={{ maxLength: 500 }}
      inputRef={input}
      style={{ flex: '1 1 240px', maxWidth: 420 }}
      value={typed}
      onChange={value => {
        setTyped(value);
        url.set({ [parameter]: value });
      }}
    />
  );
}
