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

# supervised COMMAND...: runs it in a process group of its own, and ends that whole group when
# this script is told to stop. Left to itself, bash would exit and orphan the command.
supervised() {
  local status=0
  trap 'end_job 130' INT
  trap 'end_job 143' TERM HUP
  set -m
  "$@" </dev/null &
  set +m
  wait "$!" || status=$?
  trap - INT TERM HUP
  return "$status"
}

# An interrupt first, because test runners clean up after that signal and not after SIGTERM.
end_job() {
  local deadline=$((SECONDS + 15))
  kill -INT -- "-$!" 2>/dev/null || true
  while ((SECONDS < deadline)) && kill -0 "$!" 2>/dev/null; do sleep 0.1; done
  kill -TERM -- "-$!" 2>/dev/null || true
  exit "$1"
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
  supervised "$@" >&2 || status=$?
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

# Runs TypeScript from source.
typescript=(node --require "$root/node_modules/@backstage/cli/config/nodeTransform.cjs")

# The Backstage CLI, without the two seconds that starting it through Yarn would cost.
backstage_cli() { node "$root/node_modules/@backstage/cli/bin/backstage-cli" "$@"; }

# absolute_file OPTION FILE: the caller's FILE as an absolute path, if it can be read.
absolute_file() {
  [[ -f $2 && -r $2 ]] || die "$1: cannot read the file '$2'."
  if [[ $2 == /* ]]; then echo "$2"; else echo "$PWD/$2"; fi
}
