import {
  TranslationFunction,
  useTranslationRef,
} from '@backstage/core-plugin-api/alpha';
import { clusterHealthTranslationRef } from '../clusterHealthTranslationRef';

export type Text = TranslationFunction<typeof clusterHealthTranslationRef.T>;

export function useText(): Text {
  return useTranslationRef(clusterHealthTranslationRef).t;
}
