import { makeStyles } from '@material-ui/core/styles';

export const MONOSPACE =
  'ui-monospace, SFMono-Regular, Menlo, Consolas, "Liberation Mono", monospace';

/** Names and messages from a cluster can be long and unbroken, so all of these wrap anywhere. */
export const useTextStyles = makeStyles(theme => {
  const text = { margin: 0, overflowWrap: 'anywhere' } as const;
  return {
    title: { ...text, fontSize: 24, fontWeight: 700, lineHeight: 1.25 },
    heading: { ...text, fontSize: 17, fontWeight: 700, lineHeight: 1.3 },
    label: {
      ...text,
      fontSize: 13,
      fontWeight: 700,
      color: theme.palette.textSubtle,
    },
    prose: { ...text, fontSize: 15, lineHeight: 1.5, maxWidth: '95ch' },
    plain: text,
    subtle: { ...text, fontSize: 13, color: theme.palette.textSubtle },
    code: {
      ...text,
      fontFamily: MONOSPACE,
      fontSize: 12.5,
      whiteSpace: 'pre-wrap',
    },
    bullets: { ...text, paddingLeft: 18, listStyle: 'disc' },
    list: { ...text, padding: 0, listStyle: 'none', display: 'grid', gap: 8 },
  };
});
