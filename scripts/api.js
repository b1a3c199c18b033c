// Writes the API reports (api/) and the reference (docs/api/). With --check it compares them instead, and changes nothing.
import { CompilerState, Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { Application, Converter, ReflectionKind } from 'typedoc';
import { entries } from './entries.js';
import { root, runNode } from './project.js';

const work = join(root, 'reports/api');
const typesOf = (source) => join(work, 'types', relative(join(root, 'src'), source).replace(/\.ts$/, '.d.ts'));
const problems = [];

function reportConfig({ name, source }) {
  const configObject = {
    projectFolder: root,
    mainEntryPointFilePath: typesOf(source),
    compiler: {
      overrideTsconfig: {
        compilerOptions: {
          target: 'ES2022',
          module: 'ESNext',
          moduleResolution: 'bundler',
          types: [],
          skipLibCheck: true,
        },
        files: entries.map((entry) => typesOf(entry.source)),
      },
    },
    newlineKind: 'lf',
    apiReport: {
      enabled: true,
      includeForgottenExports: name === 'plumbcam',
      reportFileName: name.replaceAll('/', '-'),
      reportFolder: join(work, 'api'),
      reportTempFolder: join(work, 'temp'),
    },
  };
  return ExtractorConfig.prepare({ configObject, packageJsonFullPath: join(root, 'package.json') });
}

function writeReports() {
  // One program serves every entry point, so the engines' types are read once.
  const compilerState = CompilerState.create(reportConfig(entries[0]));
  for (const entry of entries) {
    const messageCallback = (message) => {
      message.handled = true;
      if (message.logLevel === 'error') problems.push(`${entry.name}: ${message.text}`);
    };
    Extractor.invoke(reportConfig(entry), { localBuild: true, messageCallback, compilerState });
  }
}

/** A member is described where it is declared, and again only where an override has more to say. */
function dropRepeatedMembers({ project }) {
  for (const member of project.getReflectionsByKind(ReflectionKind.SomeMember)) {
    const parts = [member, ...member.getAllSignatures()];
    const some = (key) => parts.some((part) => part[key]);
    if (some('inheritedFrom') || (some('overwrites') && !some('comment'))) project.removeReflection(member);
  }
}

/** TypeDoc has no name for a destructured parameter. An optional one is options, and any other is named for its type. */
function nameDestructured({ project }) {
  for (const parameter of project.getReflectionsByKind(ReflectionKind.Parameter)) {
    if (parameter.name !== '__namedParameters') continue;
    const optional = parameter.flags.isOptional || parameter.defaultValue !== undefined;
    parameter.name = optional ? 'options' : (parameter.type.name?.toLowerCase() ?? 'value');
  }
}

async function writeReference() {
  const app = await Application.bootstrapWithPlugins({
    entryPoints: entries.map(({ source }) => source),
    tsconfig: join(root, 'tsconfig.build.json'),
    plugin: ['typedoc-plugin-markdown'],
    outputs: [{ name: 'markdown', path: join(work, 'docs/api') }],
    name: 'API reference',
    readme: 'none',
    logLevel: 'Warn',
    router: 'module',
    flattenOutputFiles: true,
    disableSources: true,
    excludeInternal: true,
    excludeExternals: true,
    excludeProtected: false,
    skipErrorChecking: true,
    hidePageHeader: true,
    hideBreadcrumbs: true,
    useCodeBlocks: true,
    expandParameters: true,
    parametersFormat: 'table',
    interfacePropertiesFormat: 'table',
    classPropertiesFormat: 'table',
    typeDeclarationFormat: 'table',
    tableColumnSettings: { hideInherited: true, hideOverrides: true },
    validation: { notExported: true, notDocumented: true },
    requiredToBeDocumented: ['Class', 'Interface', 'TypeAlias', 'Function', 'Variable'],
  });
  app.converter.on(Converter.EVENT_RESOLVE_BEGIN, dropRepeatedMembers);
  app.converter.on(Converter.EVENT_RESOLVE_BEGIN, nameDestructured);
  const project = await app.convert();
  for (const module of project.children) {
    module.name = entries.find(
      ({ source }) => source.endsWith(`/${module.name}.ts`) || source.endsWith(`/${module.name}/index.ts`),
    ).name;
  }
  // The index lists the entry points by their public names, with the main one first.
  for (const group of project.groups) group.children.sort((a, b) => (a.name < b.name ? -1 : 1));
  app.validate(project);
  await app.generateOutputs(project);
  if (app.logger.hasErrors() || app.logger.hasWarnings()) problems.push('The reference has the faults listed above.');
}

const contents = (folder) =>
  JSON.stringify(
    readdirSync(folder)
      .sort()
      .map((file) => [file, readFileSync(join(folder, file), 'utf8')]),
  );

rmSync(work, { recursive: true, force: true });
mkdirSync(join(work, 'api'), { recursive: true });
runNode('node_modules/typescript/bin/tsc', ['--project', 'tsconfig.build.json', '--outDir', join(work, 'types')]);
writeReports();
await writeReference();

for (const folder of ['api', 'docs/api']) {
  if (!process.argv.includes('--check')) {
    rmSync(join(root, folder), { recursive: true, force: true });
    cpSync(join(work, folder), join(root, folder), { recursive: true });
  } else if (contents(join(work, folder)) !== contents(join(root, folder))) {
    problems.push(
      `${folder}/ is out of date. If the API was meant to change, run \`npm run api\` and review the diff.`,
    );
  }
}
for (const problem of problems) console.error(problem);
process.exitCode = problems.length ? 1 : 0;
