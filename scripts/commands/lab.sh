(($# == 0)) || die "usage: ./dev lab"
need_workspace
find_control_plane || die "$missing"
need_app
exec "${typescript[@]}" "$root/test/e2e/openLab.ts"
