need_workspace
find_control_plane && find_postgres && find_chromium || die "$missing"
use_npm_registry
supervised "${typescript[@]}" "$root/test/install/run.ts" "$@"
