import { makeStyles } from '@material-ui/core/styles';
import TextField, { OutlinedTextFieldProps } from '@material-ui/core/TextField';
import { useId } from 'react';

const useStyles = makeStyles(theme => ({
  field: {
    // For what the browser draws: a list's options and the date picker.
    colorScheme: theme.palette.type,
    '& label, & > p:not([class*="Mui-error"])': {
      color: theme.palette.textSubtle,
    },
    '& > div': { background: theme.palette.background.paper },
  },
}));

type FieldProps = Omit<OutlinedTextFieldProps, 'variant' | 'onChange'> & {
  onChange(value: string): void;
  /** Makes it a drop-down list of values and their labels. */
  options?: [value: string, label: string][];
};

/** A labelled input. */
export function Field({
  onChange,
  options,
  ...props
}: FieldProps): JSX.Element {
  return (
    <TextField
      id={useId()}
      className={useStyles().field}
      variant="outlined"
      size="small"
      select={Boolean(options)}
      SelectProps={{ native: true }}
      InputLabelProps={{ shrink: true }}
      onChange={event => onChange(event.target.value)}
      {...props}
    >
      {options?.map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </TextField>
  );
}
