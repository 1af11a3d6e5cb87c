import ButtonBase from '@material-ui/core/ButtonBase';
import { makeStyles } from '@material-ui/core/styles';
import { ReactNode } from 'react';

const useStyles = makeStyles(theme => ({
  toggle: {
    gap: 6,
    minHeight: 40,
    padding: '0 12px',
    border: `1px solid ${theme.palette.divider}`,
    borderRadius: 8,
    font: 'inherit',
    background: theme.palette.background.paper,
    '&:hover': { borderColor: theme.palette.primary.main },
    '&:focus-visible': {
      outline: `2px solid ${theme.palette.text.primary}`,
      outlineOffset: 2,
    },
    '&[aria-pressed=true]': {
      borderColor: theme.palette.primary.main,
      boxShadow: `inset 0 -3px ${theme.palette.primary.main}`,
    },
  },
}));

export function Toggle({
  pressed,
  onClick,
  children,
}: {
  pressed: boolean;
  onClick(): void;
  children: ReactNode;
}): JSX.Element {
  return (
    <ButtonBase
      className={useStyles().toggle}
      aria-pressed={pressed}
      onClick={onClick}
    >
      {children}
    </ButtonBase>
  );
}
