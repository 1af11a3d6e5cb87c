# To a monitoring script, 1 would mean "warning" and 3 means "unknown".
failure_status=3
need_workspace
exec node "$root/packages/cli/bin/cluster-health" diagnose "$@"
