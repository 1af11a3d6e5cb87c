import { Pack } from '../../core/Pack';
import { resourceNeeds } from '../../model/resources';
import { addOnControllers } from './addOnControllers';
import { resourceUnwell } from './resourceUnwell';

export const customResources: Pack = {
  id: 'custom-resources',
  title: 'Any custom resource',
  checks: [resourceUnwell],
  needs: resourceNeeds,
  platform: addOnControllers,
};
