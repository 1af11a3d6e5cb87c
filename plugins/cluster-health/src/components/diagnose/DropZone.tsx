import { makeStyles } from '@material-ui/core/styles';
import CloudUploadOutlined from '@material-ui/icons/CloudUploadOutlined';
import { DragEvent, ReactNode, useState } from 'react';
import { useText } from '../../hooks/useText';
import { Notice } from '../common/Notice';
import { Stack } from '../common/Stack';
import { useTextStyles } from '../common/useTextStyles';

const useStyles = makeStyles(theme => ({
  zone: {
    position: 'relative',
    display: 'grid',
    placeContent: 'center',
    justifyItems: 'center',
    gap: 4,
    minHeight: 140,
    padding: theme.spacing(2),
    border: `2px dashed ${theme.palette.textSubtle}`,
    borderRadius: 8,
    textAlign: 'center',
    '&:hover, &:focus-within, &[data-over=true]': {
      border: `2px solid ${theme.palette.primary.main}`,
      background: theme.palette.action.hover,
    },
    '& input': {
      position: 'absolute',
      inset: 0,
      width: '100%',
      height: '100%',
      opacity: 0,
      cursor: 'pointer',
    },
  },
}));

/** Takes files: chosen, or dropped on the zone or on `children`, which would else have the browser open it. */
export function DropZone({
  onFiles,
  children,
}: {
  onFiles(files: File[]): void;
  children: ReactNode;
}): JSX.Element {
  const classes = useStyles();
  const text = useTextStyles();
  const t = useText();
  const [over, setOver] = useState(false);
  const [refused, setRefused] = useState(false);

  const dragOver = (event: DragEvent) => {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    setOver(true);
  };
  const drop = (event: DragEvent) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    const { files, items } = event.dataTransfer;
    const hasFolder = Array.from(items ?? []).some(
      item => item.webkitGetAsEntry()?.isDirectory,
    );
    setOver(false);
    setRefused(hasFolder);
    if (!hasFolder) onFiles(Array.from(files));
  };

  return (
    <div onDragOver={dragOver} onDragLeave={() => setOver(false)} onDrop={drop}>
      <Stack>
        <div className={classes.zone} data-over={over}>
          <CloudUploadOutlined fontSize="large" color="primary" />
          <strong>{t('diagnose.drop')}</strong>
          <span className={text.subtle}>{t('diagnose.formats')}</span>
          <span className={text.subtle}>{t('diagnose.several')}</span>
          <input
            type="file"
            multiple
            aria-label={t('diagnose.drop')}
            onChange={({ target }) => {
              if (target.files?.length) onFiles(Array.from(target.files));
              // Choosing the same file again must count as a change.
              target.value = '';
            }}
          />
        </div>
        {refused && (
          <Notice alert tone="warning" title={t('diagnose.oneFile.title')}>
            {t('diagnose.oneFile.advice')}
          </Notice>
        )}
        {children}
      </Stack>
    </div>
  );
}
