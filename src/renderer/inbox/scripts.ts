/** Files that decide what a build, install or test command does, by ecosystem. */
const MANIFESTS = [
  /^(package(-lock)?\.json|npm-shrinkwrap\.json|yarn\.lock|pnpm-.*\.yaml|bun(fig)?\..*|deno\..*)$/,
  /^(\.(npm|yarn)rc.*|\.pnpmfile\..*|binding\.gyp|.*\.config\.\w+|(gulp|grunt)file\..*)$/,
  /^(pyproject\.toml|setup\.(py|cfg)|requirements.*\.txt|pipfile.*|tox\.ini|(conftest|noxfile)\.py)$/,
  /^(cargo\.toml|build\.rs|go\.(mod|sum|work)|gemfile|rakefile|composer\.json|mix\.exs|.*\.lock)$/,
  /^(pom\.xml|gradlew|mvnw|.*\.(gradle(\.kts)?|csproj|props|targets|gemspec)|package\.swift)$/,
  /^((gnu)?makefile|cmakelists\.txt|justfile|taskfile\..*|configure|.*\.(mk|cmake|nix))$/,
  /^(dockerfile.*|(docker-)?compose.*\.ya?ml|weft\.json|\.envrc|\.gitmodules|\.pre-commit-.*)$/,
  /\.(sh|bash|zsh|ps1|bat|cmd)$/,
];

const SCRIPT_FOLDER = /(^|\/)(scripts?|bin|tools|\.husky|\.githooks|\.cargo|\.yarn)\//;

/** Whether a change to the file at `path` can make `command` do something else. */
export function bearsOn(command: string, path: string): boolean {
  const name = path.slice(path.lastIndexOf('/') + 1);
  return (
    command.includes(name) ||
    SCRIPT_FOLDER.test(path) ||
    MANIFESTS.some((pattern) => pattern.test(name.toLowerCase()))
  );
}
