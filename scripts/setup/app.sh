# The demo portal's frontend. It is built again only when something that goes into it has changed.

app_stamp=$root/packages/app/dist/.built-from

need_app() {
  app_is_current || locked app build_app || die "could not build the portal's frontend."
}

app_checksum() {
  (
    cd "$root"
    find packages/app plugins/cluster-health{,-common} \
      \( -name node_modules -o -name dist -o -name __testUtils__ -o -name '*.test.*' -o -name '*.md' \) -prune \
      -o -type f -exec cksum {} +
    cksum yarn.lock app-config.yaml plugins/*/config.d.ts
  ) | LC_ALL=C sort | cksum
}

app_is_current() {
  [[ -f $app_stamp && $(<"$app_stamp") == "$(app_checksum)" ]]
}

build_app() {
  app_is_current && return
  say "building the portal's frontend, which can take a minute"
  local checksum
  checksum=$(app_checksum)
  cd "$root/packages/app" &&
    backstage_cli package build --config "$root/app-config.yaml" >"$tools/app-build.log" 2>&1 ||
    { cat "$tools/app-build.log" && return 1; }
  echo "$checksum" >"$app_stamp"
}
