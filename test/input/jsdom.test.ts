// @vitest-environment jsdom
import { simulatedDomTests } from './simulated-dom.js';

simulatedDomTests();
