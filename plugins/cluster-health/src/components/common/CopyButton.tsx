import Button from '@material-ui/core/Button';
import Check from '@material-ui/icons/Check';
import FileCopyOutlined from '@material-ui/icons/FileCopyOutlined';
import { useEffect, useState } from 'react';
import useCopyToClipboard from 'react-use/esm/useCopyToClipboard';
import { useText } from '../../hooks/useText';
import { SECOND } from '../../util/durations';

export function CopyButton({
  text,
  label,
}: {
  text: string;
  label: string;
}): JSX.Element {
  const t = useText();
  // Unlike navigator.clipboard, this also works on a portal served over plain HTTP.
  const [{ error }, copy] = useCopyToClipboard();
  const [clicked, setClicked] = useState(false);
  const copied = clicked && !error;

  useEffect(() => {
    if (!clicked) return undefined;
    const timer = setTimeout(() => setClicked(false), 2 * SECOND);
    return () => clearTimeout(timer);
  }, [clicked]);

  return (
    <Button
      size="small"
      variant="outlined"
      startIcon={copied ? <Check /> : <FileCopyOutlined />}
      onClick={event => {
        copy(text);
        setClicked(true);
        // Copying selects a hidden element, which would lose a keyboard user's place.
        event.currentTarget.focus();
      }}
    >
      <span aria-live="polite">{copied ? t('common.copied') : label}</span>
    </Button>
  );
}
