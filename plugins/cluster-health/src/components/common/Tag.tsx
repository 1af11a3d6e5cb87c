import { makeStyles } from '@material-ui/core/styles';

const useStyles = makeStyles(theme => ({
  tag: {
    display: 'inline-block',
    padding: '0 6px',
    border: `1px solid ${theme.palette.textSubtle}`,
    borderRadius: 4,
    fontSize: 12,
    fontWeight: 400,
    lineHeight: '18px',
    whiteSpace: 'nowrap',
  },
}));

/** A word that qualifies a status, with its meaning on hover. */
export function Tag({
  label,
  hint,
}: {
  label: string;
  hint?: string;
}): JSX.Element {
  return (
    <span className={useStyles().tag} title={hint}>
      {label}
    </span>
  );
}
