// `npm test`: installs what is missing, a browser included, then runs vitest with the arguments given.
import { existsSync, readFileSync } from 'node:fs';
import { installDependencies, run, runNode } from './project.js';

installDependencies();
// It imports a dependency.
const { findChromium } = await import('./find-browser.js');
if (!findChromium()) installChromium();
runNode('scripts/build-for-tests.js', [], { stdio: ['ignore', 'ignore', 'inherit'] });
runNode('node_modules/vitest/vitest.mjs', ['run', ...process.argv.slice(2)]);

function installChromium() {
  // Ubuntu's package is only a pointer to a snap, so being like Debian is not enough.
  const debian = existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));
  if (debian && process.getuid() === 0) {
    console.error('No Chrome or Chromium was found. Installing Chromium with apt.');
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    run('apt-get', ['update', '-q'], { env });
    run('apt-get', ['install', '-qy', '--no-install-recommends', 'chromium'], { env });
  } else {
    console.error("No Chrome or Chromium was found. Downloading Playwright's; set CHROME_PATH to use another.");
    runNode('node_modules/playwright-core/cli.js', ['install', '--no-shell', 'chromium']);
  }
}
