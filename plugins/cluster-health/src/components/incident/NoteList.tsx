import type { Note } from '@cluster-health/backstage-plugin-cluster-health-common';
import { shortEntityName } from '../../util/names';
import { DatedList } from '../common/DatedList';

/** Newest first. */
export function NoteList({ notes }: { notes: Note[] }): JSX.Element {
  return (
    <DatedList items={[...notes].reverse()}>
      {({ by, comment }) => (
        <div style={{ whiteSpace: 'pre-wrap' }}>
          <strong>{shortEntityName(by)}:</strong> {comment}
        </div>
      )}
    </DatedList>
  );
}
