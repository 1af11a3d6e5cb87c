import Link from '@material-ui/core/Link';
import { useState } from 'react';
import { useText } from '../../hooks/useText';

const SHOWN = 160;

/** The start of a long text, and a button for the rest. */
export function LongText({ text = '' }: { text?: string }): JSX.Element {
  const t = useText();
  const [open, setOpen] = useState(false);
  if (text.length <= 1.25 * SHOWN) return <>{text}</>;
  return (
    <>
      {open ? text : `${text.slice(0, SHOWN)}…`}{' '}
      <Link
        component="button"
        color="inherit"
        underline="always"
        style={{ font: 'inherit', verticalAlign: 'baseline' }}
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        {open ? t('common.less') : t('common.more')}
      </Link>
    </>
  );
}
