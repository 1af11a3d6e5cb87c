stages=(format lint types api unit servers browser)
if (($#)) && [[ " ${stages[*]} " != *" $1 "* ]]; then
  die "there is no stage '$1'. There are: ${stages[*]}"
fi

need_workspace
cd "$root"

stage_format() { node node_modules/prettier/bin/prettier.cjs --check --log-level warn . "$@"; }
stage_lint() { backstage_cli repo lint --max-warnings 0 "$@"; }
stage_types() { "${typescript[@]}" scripts/src/commands/generate.ts && node node_modules/typescript/bin/tsc "$@"; }
stage_api() { { [[ $summary == *'types    passed'* ]] || stage_types; } && "${typescript[@]}" scripts/src/commands/apiReports.ts; }
stage_unit() { CI=true backstage_cli repo test "$@" --ignoreProjects @cluster-health/test; }
stage_servers() { cd test && CI=true yarn test "$@"; }
stage_browser() { need_app && cd test && node "$root/node_modules/@playwright/test/cli.js" test "$@"; }

find_programs_for() {
  case $1 in
    servers) find_control_plane && find_postgres && find_alertmanager && find_helm && find_promtool ;;
    browser) find_control_plane && find_chromium ;;
  esac
}

passed=0 failed=0 skipped=0 summary= log=$tools/test.log

# CI's log is long and is read from its end, so each stage's failures are said again there.
recorded() {
  if [[ ${CI:-} == true ]]; then "$@" 2>&1 | tee -i "$log"; else "$@"; fi
}
recorded_failures() {
  [[ ${CI:-} == true ]] || return 0
  echo
  grep -v -e '● Console' -e '^$' "$log" | grep -E -m 2 -A 8 '^ +(●|[0-9]+\)) ' || true
}

run_stage() {
  local stage=$1 started=$SECONDS outcome
  shift
  echo "== $stage"
  if ! find_programs_for "$stage"; then
    if [[ ${CI:-} == true ]]; then
      outcome="FAILED, since CI skips nothing. $missing" failed=$((failed + 1))
    else
      outcome="SKIPPED: these tests did not run. $missing" skipped=$((skipped + 1))
    fi
  elif supervised recorded "stage_$stage" "$@"; then
    outcome="passed in $((SECONDS - started)) s" passed=$((passed + 1))
  else
    outcome="FAILED; run it alone with ./dev test $stage$(recorded_failures)" failed=$((failed + 1))
  fi
  summary+=$(printf '%-8s %s' "$stage" "$outcome")$'\n'
}

if (($#)); then
  run_stage "$@"
else
  for stage in "${stages[@]}"; do run_stage "$stage"; done
fi
printf '\n%sstages: %s passed, %s failed, %s skipped\n' "$summary" "$passed" "$failed" "$skipped"
((failed == 0))
