# Node.js, Yarn and the dependencies. When all is in place these steps cost a few milliseconds.

need_workspace() {
  need_node
  need_yarn
  need_dependencies
}

need_node() {
  use_installed node || node_is_supported || from_conda_forge node nodejs=24 ||
    die "Node.js 22.12+ or 24 is needed. Install one, or install micromamba, mamba or conda and this script will fetch it."
}

node_is_supported() {
  [[ $(node --version 2>/dev/null) =~ ^v([0-9]+)\.([0-9]+) ]] &&
    ((BASH_REMATCH[1] == 24 || (BASH_REMATCH[1] == 22 && BASH_REMATCH[2] >= 12)))
}

# Always the project's own copy: a `yarn` on PATH is often version 1, or a shim that downloads.
need_yarn() {
  [[ $(<"$root/package.json") =~ \"yarn@([0-9.]+)\" ]] || die "package.json names no Yarn version."
  local version=${BASH_REMATCH[1]}
  use_installed "yarn-$version" || { locked yarn install_yarn "$version" && use_installed "yarn-$version"; } ||
    die "could not install Yarn $version. It takes npm, and access to an npm registry."
}

install_yarn() {
  local prefix=$tools/yarn-$1
  [[ -f $prefix/.complete ]] && return
  say "installing Yarn $1 in $prefix"
  npm install --global --prefix "$prefix" --no-audit --no-fund --no-update-notifier --loglevel error "@yarnpkg/cli-dist@$1" &&
    touch "$prefix/.complete"
}

# Yarn does not read .npmrc, where a company's mirror is usually set.
use_npm_registry() {
  [[ ${YARN_NPM_REGISTRY_SERVER:-} ]] && return
  local registry
  registry=$(cd "$tools" && npm config get registry --workspaces=false 2>/dev/null) || return 0
  export YARN_NPM_REGISTRY_SERVER=${registry%/}
}

dependencies_stamp=$root/node_modules/.dev-installed

need_dependencies() {
  [[ ${DEV_SKIP_INSTALL:-} ]] || dependencies_are_current || locked dependencies install_dependencies ||
    die "could not install the dependencies; Yarn's output above says why."
}

dependencies_checksum() {
  (cd "$root" && cksum yarn.lock .yarnrc.yml package.json {packages,plugins}/*/package.json {scripts,test}/package.json)
}

dependencies_are_current() {
  [[ -f $dependencies_stamp && $(<"$dependencies_stamp") == "$(dependencies_checksum)" ]]
}

install_dependencies() {
  dependencies_are_current && return
  say "installing dependencies"
  use_npm_registry
  (cd "$root" && yarn install) && dependencies_checksum >"$dependencies_stamp"
}
