// @vitest-environment happy-dom
import { simulatedDomTests } from './simulated-dom.js';

simulatedDomTests();
