export * from './core/api';
export { RootSystem } from './debug/root-system';
