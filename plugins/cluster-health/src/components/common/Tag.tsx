import Chip from '@material-ui/core/Chip';

/** A word that qualifies a status, with its meaning on hover. */
export function Tag({
  label,
  hint,
}: {
  label: string;
  hint?: string;
}): JSX.Element {
  return (
    <Chip
      component="span"
      size="small"
      variant="outlined"
      style={{ margin: 0 }}
      label={label}
      title={hint}
    />
  );
}
