// Lets a command work on a fresh clone: installs the dependencies if they are missing.
import { ensureInstalled } from './lib/install.cjs';

ensureInstalled();
