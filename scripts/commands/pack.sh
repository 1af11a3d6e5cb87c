[[ $# == 1 && $1 != -* ]] || die "usage: ./dev pack DIR"
mkdir -p "$1" && [[ -w $1 ]] || die "cannot write to the folder '$1'."
need_workspace
# Two builds at once would empty each other's dist folders. The list of tarballs goes to descriptor 3.
pack() { "${typescript[@]}" "$root/scripts/src/commands/pack.ts" "$1" >&3; }
locked pack pack "$1" 3>&1
