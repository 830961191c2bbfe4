import * as ecs from './api';

export * from './api';
export { ecs };
