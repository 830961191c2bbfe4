/// <reference types="@cocos/creator-types/engine" />

// The editor generates this module for each project, so Cocos' types leave it out.
declare module 'cc/env' {
    export const EDITOR: boolean;
    export const PREVIEW: boolean;
    export const BUILD: boolean;
    export const DEBUG: boolean;
    export const DEV: boolean;
    export const NATIVE: boolean;
}
