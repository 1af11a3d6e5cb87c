known=()
for file in "$root"/test/bench/*.bench.ts; do known+=("$(basename "$file" .bench.ts)"); done
if (($#)) && [[ ! -f $root/test/bench/$1.bench.ts ]]; then
  die "there is no benchmark '$1'. There are: ${known[*]}"
fi

need_workspace
cd "$root"

# A benchmark names what it needs on a line such as `// needs: control_plane postgres chromium app`.
run_benchmark() {
  local file=test/bench/$1.bench.ts need
  shift
  for need in $(sed -n 's|^// needs: ||p' "$file"); do
    if [[ $need == app ]]; then need_app; else "find_$need" || die "$missing"; fi
  done
  supervised "${typescript[@]}" "$file" "$@"
}

if (($#)); then
  run_benchmark "$@"
  exit
fi
status=0
for name in "${known[@]}"; do
  echo "== $name"
  run_benchmark "$name" || status=1
done
exit "$status"
