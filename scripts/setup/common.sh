# Helpers for every set-up step. Written for bash 3.2, which is what macOS has.

tools=$root/.tools

say() { echo "dev: $*" >&2; }

die() {
  say "$*"
  exit "${failure_status:-1}"
}

have() {
  local program
  for program; do command -v "$program" >/dev/null || return 1; done
}

# locked NAME COMMAND...: runs a set-up step while no other ./dev runs it. The step keeps off
# standard input and output, which belong to the command that the user asked for.
locked() {
  local lock=$tools/$1.lock holder status=0 waited=
  shift
  mkdir -p "$tools" && [[ -w $tools ]] || die "cannot write to $tools."
  # Making a link is atomic, and the link names its holder, so a killed run blocks nobody.
  until ln -s "$$" "$lock" 2>/dev/null; do
    holder=$(readlink "$lock") || continue
    if kill -0 "$holder" 2>/dev/null; then
      [[ $waited ]] || say "waiting for process $holder, which holds $lock"
      waited=1
      sleep 1
    elif [[ $(readlink "$lock") == "$holder" ]]; then
      rm -f "$lock"
    fi
  done
  "$@" </dev/null >&2 || status=$?
  rm -f "$lock"
  return "$status"
}

# from_conda_forge NAME PACKAGE...: installs the packages in .tools/NAME and puts them on PATH.
from_conda_forge() {
  locked "$1" create_conda_environment "$@" && use_installed "$1"
}

create_conda_environment() {
  local prefix=$tools/$1 installer
  shift
  [[ -f $prefix/.complete ]] && return
  for installer in micromamba mamba conda; do
    have "$installer" || continue
    say "installing $* from conda-forge in $prefix"
    rm -rf "$prefix"
    "$installer" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" &&
      touch "$prefix/.complete" && return
  done
  return 1
}

# use_installed NAME: puts .tools/NAME on PATH, if an earlier run finished installing it.
use_installed() {
  [[ -f $tools/$1/.complete ]] && export PATH=$tools/$1/bin:$PATH
}

# Replaces the shell with a TypeScript program, so that signals reach the program itself.
exec_typescript() {
  exec node --require "$root/node_modules/@backstage/cli/config/nodeTransform.cjs" "$@"
}
