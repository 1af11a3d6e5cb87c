import { defineKind, ObjectOf } from '../../core/Kind';
import { conditions, metadata, metadataWith } from '../../core/metadata';
import {
  fields,
  flag,
  listOf,
  message,
  number,
  optional,
  text,
  texts,
} from '../../core/shape';

const ofStorage = { addOn: true, subject: 'storage' } as const;
const clusterWide = {
  ...ofStorage,
  apiVersion: 'storage.k8s.io/v1',
  namespaced: false,
} as const;

/** `FileSystemResizePending` is not one: that waits, rightly, for a pod. */
export const RESIZE_TROUBLE = /^(Resizing|(Controller|Node)ResizeError)$/;

export const StorageClass = defineKind({
  ...clusterWide,
  kind: 'StorageClass',
  shortName: 'sc',
  read: 'watch',
  shape: fields({
    metadata: metadataWith(
      /^storageclass\.(beta\.)?kubernetes\.io\/is-default-class$/,
    ),
    provisioner: text,
    volumeBindingMode: text,
  }),
});
export type StorageClass = ObjectOf<typeof StorageClass>;

export const Claim = defineKind(
  {
    ...ofStorage,
    kind: 'PersistentVolumeClaim',
    apiVersion: 'v1',
    shortName: 'pvc',
    read: 'poll',
    shape: fields({
      metadata: metadataWith(
        /^volume\.(beta\.)?kubernetes\.io\/(storage-provisioner|storage-class|selected-node)$/,
      ),
      spec: fields({
        storageClassName: text,
        volumeName: text,
        dataSource: optional(fields({ kind: text })),
        dataSourceRef: optional(fields({ kind: text })),
      }),
      status: fields({ phase: text, conditions }),
    }),
  },
  {
    unwell: ({ status }) =>
      status.phase !== 'Bound' ||
      status.conditions.some(each => RESIZE_TROUBLE.test(each.type ?? '')),
  },
);
export type Claim = ObjectOf<typeof Claim>;

export const Volume = defineKind({
  ...clusterWide,
  kind: 'PersistentVolume',
  apiVersion: 'v1',
  shortName: 'pv',
  read: 'follow',
  shape: fields({
    metadata,
    spec: fields({
      storageClassName: text,
      csi: fields({ driver: text }),
      nodeAffinity: fields({
        required: fields({
          nodeSelectorTerms: listOf(
            fields({
              matchExpressions: listOf(
                fields({ key: text, operator: text, values: texts }),
              ),
            }),
          ),
        }),
      }),
    }),
  }),
});
export type Volume = ObjectOf<typeof Volume>;

const volumeError = optional(fields({ message }));

export const Attachment = defineKind(
  {
    ...clusterWide,
    kind: 'VolumeAttachment',
    read: 'poll',
    shape: fields({
      metadata,
      spec: fields({
        attacher: text,
        nodeName: text,
        source: fields({ persistentVolumeName: text }),
      }),
      status: fields({
        attached: flag,
        attachError: volumeError,
        detachError: volumeError,
      }),
    }),
  },
  {
    unwell: ({ metadata: { deletionTimestamp }, status }) =>
      Boolean(deletionTimestamp ?? status.detachError ?? !status.attached),
  },
);
export type Attachment = ObjectOf<typeof Attachment>;

export const CSIDriver = defineKind({
  ...clusterWide,
  kind: 'CSIDriver',
  read: 'follow',
  shape: fields({ metadata }),
});

export const CSINode = defineKind({
  ...clusterWide,
  kind: 'CSINode',
  read: 'follow',
  shape: fields({
    metadata,
    spec: fields({
      drivers: listOf(
        fields({ name: text, allocatable: fields({ count: number }) }),
      ),
    }),
  }),
});
