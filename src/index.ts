import * as ecs from './api';
import { setNamespace } from './debug/root-system';

setNamespace(ecs);

export * from './api';
export { ecs };
